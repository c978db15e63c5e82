import type { WardenError } from "@warden/base";
import type { Keystroke } from "../terminal/read-keys.ts";
import { graphemes } from "../text/measure.ts";

/** Text, as the parts on either side of the cursor. */
export interface Draft {
  before: string;
  after: string;
}

export interface FormField extends Draft {
  label: string;
  /** Shown while it is empty. */
  hint: string;
  /** Space turns it between `yes` and empty. */
  isSwitch?: boolean;
}

export interface Form {
  title: string;
  fields: FormField[];
  focus: number;
  /** Takes the fields' texts in order, and resolves to what to tell the operator. */
  submit(values: string[]): Promise<string>;
  isBusy: boolean;
  error: WardenError | null;
}

// Enough to hold any one character, without taking a long prompt apart for each key.
const REACH = 64;

export function newForm(title: string, fields: Omit<FormField, keyof Draft>[], submit: Form["submit"]): Form {
  const empty = fields.map((field) => ({ ...field, before: "", after: "" }));
  return { title, fields: empty, focus: 0, submit, isBusy: false, error: null };
}

/** The keys of a shell's line editor. */
export function edit({ before, after }: Draft, { name, text }: Keystroke): Draft {
  const previous = graphemes(before.slice(-REACH)).at(-1) ?? "";
  const following = graphemes(after.slice(0, REACH))[0] ?? "";
  const lessPrevious = before.slice(0, before.length - previous.length);
  switch (name) {
    case "Backspace":
      return { before: lessPrevious, after };
    case "Delete":
    case "Ctrl-D":
      return { before, after: after.slice(following.length) };
    case "←":
      return { before: lessPrevious, after: previous + after };
    case "→":
      return { before: before + following, after: after.slice(following.length) };
    case "Home":
    case "Ctrl-A":
      return { before: "", after: before + after };
    case "End":
    case "Ctrl-E":
      return { before: before + after, after: "" };
    case "Ctrl-W":
      return { before: before.slice(0, before.trimEnd().search(/(?<!\S)\S*$/)), after };
    case "Ctrl-U":
      return { before: "", after };
    case "Ctrl-K":
      return { before, after: "" };
    case "Ctrl-J":
      return { before: `${before}\n`, after };
    default:
      return { before: before + text, after };
  }
}

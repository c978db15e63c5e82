import type { WardenError } from "@warden/base";
import type { Keystroke } from "../terminal/read-keys.ts";
import { graphemes } from "../text/measure.ts";

/** Text, as the parts on either side of the cursor. */
export interface Draft {
  before: string;
  after: string;
}

/** The texts of a form's fields, by their names. One that is not shown has none. */
export type Values = Record<string, string | undefined>;

export interface FieldSpec {
  /** The option's name in a request, by which an error is traced to its field. */
  name: string;
  label: string;
  /** Shown while it is empty. */
  hint: string;
  /** Space goes through these. */
  suggestions?: string[];
  /** It takes no text but its suggestions, and its hint stands for leaving it empty. */
  isChoice?: boolean;
  isShown?(values: Values): boolean;
}

export type FormField = FieldSpec & Draft;

export interface FormSpec {
  title: string;
  fields: (FieldSpec & Partial<Draft>)[];
  /** Under this name, the first field's text is kept if the form is closed unsent. */
  draft?: string;
  /** Resolves to what to tell the operator. */
  submit(values: Values): Promise<string> | string;
}

export interface Form extends FormSpec {
  fields: FormField[];
  /** The name of a field. */
  focus: string;
  isBusy: boolean;
  error: WardenError | null;
}

// Enough to hold any one character, without taking a long prompt apart for each key.
const REACH = 64;

export function newForm(spec: FormSpec, draft?: string): Form {
  const fields = spec.fields.map((field, index) => ({
    before: (index === 0 && draft) || "",
    after: "",
    ...field,
  }));
  return { ...spec, fields, focus: fields[0]?.name ?? "", isBusy: false, error: null };
}

export function shownFields({ fields }: Form): FormField[] {
  const values = valuesOf(fields);
  return fields.filter(({ isShown }) => isShown?.(values) ?? true);
}

export function valuesOf(fields: FormField[]): Values {
  return Object.fromEntries(fields.map(({ name, before, after }) => [name, before + after]));
}

/** Space, and in a choice the arrows too, go through a field's suggestions. A letter picks the choice that begins with it. */
export function editField(field: FormField, key: Keystroke): Draft {
  const { suggestions = [], isChoice, before, after } = field;
  const all = ["", ...suggestions];
  const turned = (step: number): Draft => ({
    before: all.at((all.indexOf(before + after) + step) % all.length) ?? "",
    after: "",
  });
  if (key.name === "Space" && suggestions.length > 0 && all.includes(before + after)) return turned(1);
  if (!isChoice) return edit(field, key);
  if (key.name === "→" || key.name === "←") return turned(key.name === "→" ? 1 : -1);
  if (key.name === "Backspace") return { before: "", after: "" };
  return {
    before: suggestions.find((each) => key.text !== "" && each.startsWith(key.text)) ?? before,
    after: "",
  };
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

import { toWardenError } from "@warden/base";
import type { Dashboard } from "../model/dashboard.ts";
import { edit, type Form } from "../model/form.ts";
import { LIST } from "../model/state.ts";
import type { Keystroke } from "../terminal/read-keys.ts";
import type { Binding } from "./binding.ts";

export function formKeys(form: Form): Binding[] {
  const close = (board: Dashboard): void => board.set({ mode: LIST });
  if (form.isBusy) return [{ keys: ["Esc", "Ctrl-C"], label: "stop waiting", act: close }];
  const { length } = form.fields;
  const step = (by: number) => (board: Dashboard) =>
    open(board, { ...form, focus: (form.focus + by + length) % length });
  return [
    { keys: ["Enter"], label: "submit", act: (board) => void submit(board, form) },
    { keys: ["Tab", "↓"], label: () => length > 1 && "next field", act: step(1) },
    { keys: ["Shift-Tab", "↑"], act: step(-1) },
    {
      keys: ["Ctrl-J"],
      label: "new line",
      act: (board) => typeInto(board, form, { name: "Ctrl-J", text: "" }),
    },
    { keys: ["Esc", "Ctrl-C"], label: "discard", act: close },
  ];
}

export function typeInto(dashboard: Dashboard, form: Form, key: Keystroke): void {
  const field = form.fields[form.focus];
  if (!field || form.isBusy || (field.isSwitch && key.name !== "Space")) return;
  const draft = field.isSwitch ? { before: field.before ? "" : "yes" } : edit(field, key);
  open(dashboard, { ...form, fields: form.fields.with(form.focus, { ...field, ...draft }) });
}

/** A form that is refused stays open with all its text. */
async function submit(dashboard: Dashboard, form: Form): Promise<void> {
  const waiting = { kind: "form", form: { ...form, isBusy: true, error: null } } as const;
  dashboard.set({ mode: waiting });
  try {
    const done = await form.submit(form.fields.map(({ before, after }) => before + after));
    if (dashboard.state.mode === waiting) dashboard.set({ mode: LIST });
    dashboard.tell(done, "green");
  } catch (thrown) {
    const error = toWardenError(thrown);
    if (dashboard.state.mode === waiting) open(dashboard, { ...form, error });
    else dashboard.complain(error);
  }
}

function open(dashboard: Dashboard, form: Form): void {
  dashboard.set({ mode: { kind: "form", form } });
}

import { toWardenError } from "@warden/base";
import { explain } from "../forms/explain.ts";
import type { Dashboard } from "../model/dashboard.ts";
import { editField, type Form, shownFields, valuesOf } from "../model/form.ts";
import { LIST } from "../model/state.ts";
import type { Keystroke } from "../terminal/read-keys.ts";
import type { Binding } from "./binding.ts";

export function formKeys(form: Form): Binding[] {
  function close(board: Dashboard): void {
    const [first] = form.fields;
    if (form.draft && first) board.drafts.set(form.draft, first.before + first.after);
    board.set({ mode: LIST });
  }
  if (form.isBusy) return [{ keys: ["Esc", "Ctrl-C"], label: "stop waiting", act: close }];
  const fields = shownFields(form);
  const at = fields.findIndex(({ name }) => name === form.focus);
  const step = (by: number) => (board: Dashboard) =>
    show(board, { ...form, focus: fields.at((at + by) % fields.length)?.name ?? form.focus });
  const typing = (name: string, text: string) => (board: Dashboard) => typeInto(board, form, { name, text });
  return [
    { keys: ["Enter"], label: "submit", act: (board) => void submit(board, form) },
    { keys: ["Tab", "↓"], label: () => fields.length > 1 && "next field", act: step(1) },
    { keys: ["Shift-Tab", "↑"], act: step(-1) },
    fields[at]?.suggestions?.length
      ? { keys: ["Space"], label: "choose", act: typing("Space", " ") }
      : { keys: ["Ctrl-J"], label: "new line", act: typing("Ctrl-J", "") },
    { keys: ["Esc", "Ctrl-C"], label: "close", act: close },
  ];
}

export function typeInto(dashboard: Dashboard, form: Form, key: Keystroke): void {
  if (form.isBusy) return;
  const fields = form.fields.map((field) =>
    field.name === form.focus ? { ...field, ...editField(field, key) } : field,
  );
  show(dashboard, { ...form, fields });
}

/** A form that is refused stays open with all its text, and with the cursor in the field at fault. */
async function submit(dashboard: Dashboard, form: Form): Promise<void> {
  const waiting = { kind: "form", form: { ...form, isBusy: true, error: null } } as const;
  const fields = shownFields(form);
  dashboard.set({ mode: waiting });
  try {
    const result = form.submit(valuesOf(fields));
    // A form that asks nothing of the daemon is closed before the next key is read.
    const done = typeof result === "string" ? result : await result;
    if (form.draft) dashboard.drafts.delete(form.draft);
    if (dashboard.state.mode === waiting) dashboard.set({ mode: LIST });
    dashboard.tell(done, "green");
  } catch (thrown) {
    const { error, field = form.focus } = explain(toWardenError(thrown), fields);
    if (dashboard.state.mode === waiting) show(dashboard, { ...form, error, focus: field });
    else dashboard.complain(error);
  }
}

function show(dashboard: Dashboard, form: Form): void {
  dashboard.set({ mode: { kind: "form", form } });
}

import { plainLine } from "@warden/protocol";
import type { Dashboard } from "../model/dashboard.ts";
import { edit } from "../model/form.ts";
import type { Keystroke } from "../terminal/read-keys.ts";
import { refusalOf } from "./binding.ts";
import { typeInto } from "./form-keys.ts";
import { keysFor } from "./key-table.ts";

export function press(dashboard: Dashboard, key: Keystroke): void {
  if (dashboard.state.notice) dashboard.set({ notice: null });
  const { state } = dashboard;
  const binding = keysFor(state).find(({ keys }) => keys.includes(key.name));
  if (binding) {
    const refusal = refusalOf(binding, state);
    if (refusal) dashboard.tell(refusal);
    else binding.act(dashboard);
  } else if (state.mode.kind === "form") {
    typeInto(dashboard, state.mode.form, key);
  } else if (state.mode.kind === "filter") {
    const typed = key.name === "Paste" ? { ...key, text: plainLine(key.text) } : key;
    const { before, after } = edit({ before: state.filter, after: "" }, typed);
    dashboard.set({ filter: before + after });
  }
}

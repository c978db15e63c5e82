import { plainLine } from "@warden/base";
import type { Dashboard } from "../model/dashboard.ts";
import { edit } from "../model/form.ts";
import { isTooSmall } from "../model/layout.ts";
import type { Keystroke } from "../terminal/read-keys.ts";
import { refusalOf } from "./binding.ts";
import { typeInto } from "./form-keys.ts";
import { keysFor } from "./key-table.ts";

export function press(dashboard: Dashboard, key: Keystroke): void {
  const { notice, size } = dashboard.state;
  // Nothing can be seen, so nothing is decided.
  if (isTooSmall(size)) {
    if (key.name === "q" || key.name === "Ctrl-C") dashboard.depart("quit");
    return;
  }
  dashboard.forKey(() => obey(dashboard, key));
  // Afterwards, so that the key meets the layout that the operator saw.
  if (notice && dashboard.state.notice === notice) dashboard.set({ notice: null });
}

function obey(dashboard: Dashboard, key: Keystroke): void {
  const { state } = dashboard;
  const bindings = keysFor(state).filter(({ keys }) => keys.includes(key.name));
  const binding = bindings.find((each) => !refusalOf(each, state)) ?? bindings[0];
  if (binding) {
    const refusal = refusalOf(binding, state);
    if (refusal) dashboard.tell(refusal);
    else if (binding.decides && state.isHeld) ignore(dashboard, key);
    else binding.act(dashboard);
  } else if (state.mode.kind === "form") {
    typeInto(dashboard, state.mode.form, key);
  } else if (state.mode.kind === "filter") {
    const typed = key.name === "Paste" ? { ...key, text: plainLine(key.text) } : key;
    const { before, after } = edit({ before: state.filter, after: "" }, typed);
    dashboard.set({ filter: before + after });
  }
}

/** The hold begins anew, so that a key that is held down or drummed on never gets through. */
function ignore(dashboard: Dashboard, { name }: Keystroke): void {
  dashboard.hold();
  dashboard.tell(`${name} did nothing, since this has only just come up; read it first`);
}

import { type Action, whyNot } from "@warden/presentation";
import type { Run } from "@warden/protocol";
import type { Dashboard } from "../model/dashboard.ts";
import type { State } from "../model/state.ts";

export interface Binding {
  keys: string[];
  /** Its word in the footer, where it has a place there. */
  label?: string | ((state: State) => string | false);
  /** It changes something, so a read-only token cannot use it. */
  writes?: true;
  /** Why it cannot be used now, if it cannot. */
  refusal?(state: State): string | false;
  act(dashboard: Dashboard): void;
}

/** A key of a list, which the help describes. */
export type ListBinding = Binding & { help: string };

export function refusalOf({ writes, refusal }: Binding, state: State): string | false {
  return writes && state.isReadOnly ? "this token is read-only" : (refusal?.(state) ?? false);
}

/** The part of a binding that acts on the selected run. */
export function onRun(
  refusal: (run: Run) => string | false,
  act: (dashboard: Dashboard, run: Run) => void,
): Pick<Binding, "refusal" | "act"> {
  return {
    refusal: ({ selected }) => (selected ? refusal(selected) : "no run is selected"),
    act: (dashboard) => dashboard.state.selected && act(dashboard, dashboard.state.selected),
  };
}

/** For `onRun`: refuses what the table of actions does not allow. */
export function unlessAllowed(action: Action): (run: Run) => string | false {
  return (run) => {
    const refusal = whyNot(action, run);
    return refusal !== null && `this run ${refusal.problem}`;
  };
}

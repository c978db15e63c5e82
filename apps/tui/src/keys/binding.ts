import { type Action, type ChangeAction, whyNot, whyNotOnChange } from "@warden/presentation";
import type { Change, Run } from "@warden/protocol";
import type { Dashboard } from "../model/dashboard.ts";
import type { State } from "../model/state.ts";

/** Of several bindings with one key, the first that is not refused acts. */
export interface Binding {
  keys: string[];
  /** Its word in the footer, where it has a place there. */
  label?: string | ((state: State) => string | false);
  /** It changes something, so a read-only token cannot use it. */
  writes?: true;
  /** It is about what is on the screen, so it does nothing just after that has changed. */
  decides?: true;
  /** Why it cannot be used now, if it cannot. */
  refusal?(state: State): string | false;
  act(dashboard: Dashboard): void;
}

/** A key of the list. The help describes those that have `help`. */
export type ListBinding = Binding & { help?: string };

export function refusalOf({ writes, refusal }: Binding, state: State): string | false {
  return writes && state.isReadOnly ? "this token is read-only" : (refusal?.(state) ?? false);
}

/** The part of a binding that acts on the selected run. */
export function onRun(
  refusal: (run: Run) => string | false,
  act: (dashboard: Dashboard, run: Run) => void,
): Pick<Binding, "refusal" | "act"> {
  return {
    refusal: ({ selected }) => (selected?.run ? refusal(selected.run) : "no run is selected"),
    act: (dashboard) => dashboard.state.selected?.run && act(dashboard, dashboard.state.selected.run),
  };
}

/** For `onRun`: refuses what the table of actions does not allow. */
export function unlessAllowed(action: Action): (run: Run) => string | false {
  return (run) => {
    const refusal = whyNot(action, run);
    return refusal !== null && `this run ${refusal.problem}`;
  };
}

/** The part of a binding that acts on the selected change, if the table of actions allows that. */
export function onChange(
  action: ChangeAction | null,
  act: (dashboard: Dashboard, change: Change) => void,
): Pick<Binding, "refusal" | "act"> {
  return {
    refusal({ selected }) {
      if (!selected?.change)
        return selected ? "this run has no change that is open" : "no change is selected";
      const problem = action && whyNotOnChange(action, selected.change);
      return problem !== null && `this change ${problem}`;
    },
    act: (dashboard) => dashboard.state.selected?.change && act(dashboard, dashboard.state.selected.change),
  };
}

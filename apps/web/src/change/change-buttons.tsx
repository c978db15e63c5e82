import { allowsOnChange } from "@warden/presentation";
import type { Change } from "@warden/protocol";
import type { ReactNode } from "react";
import { steady } from "../ui/steady.ts";
import { type Intent, labelOf } from "./change-dialog.tsx";

interface Props {
  change: Change;
  actions?: Intent["action"][];
  /** False where another button is the likely next step. */
  hasPrimary?: boolean;
  /** They are in a list, where another change can take their place. */
  isListed?: boolean;
  onChoose(intent: Intent): void;
}

const ALL: Intent["action"][] = ["land", "merge", "dequeue", "propose", "deliver", "continue", "discard"];
const KEYS: Partial<Record<Intent["action"], string>> = {
  land: "l",
  merge: "m",
  propose: "p",
  continue: "f",
  discard: "x",
};

/** A button for each of these actions that can work. They belong inside `Controls`. */
export function ChangeButtons({
  change,
  actions = ALL,
  isListed,
  hasPrimary = !isListed,
  onChoose,
}: Props): ReactNode {
  const primary = hasPrimary && change.state === "ready" ? "land" : null;
  return actions
    .filter((action) => allowsOnChange(action, change))
    .map((action) => (
      <button
        key={action}
        ref={isListed ? steady : undefined}
        type="button"
        className={action === "discard" ? "danger" : action === primary ? "primary" : undefined}
        aria-keyshortcuts={KEYS[action]}
        onClick={() => onChoose({ action, change })}
      >
        {labelOf(action, change)}
      </button>
    ));
}

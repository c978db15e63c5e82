import { allowsOnChange } from "@warden/presentation";
import type { Change } from "@warden/protocol";
import type { ReactNode } from "react";
import { type Intent, labelOf } from "./change-dialog.tsx";

interface Props {
  change: Change;
  actions: Intent["action"][];
  onChoose(intent: Intent): void;
}

/** A button for each of these actions that can work. They belong inside `Controls`. */
export function ChangeButtons({ change, actions, onChoose }: Props): ReactNode {
  return actions
    .filter((action) => allowsOnChange(action, change))
    .map((action) => (
      <button
        key={action}
        type="button"
        className={
          action === "discard"
            ? "danger"
            : action === "land" && change.state === "ready"
              ? "primary"
              : undefined
        }
        onClick={() => onChoose({ action, change })}
      >
        {labelOf(action, change)}
      </button>
    ));
}

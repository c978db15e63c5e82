import type { Change, ReplyOf } from "@warden/protocol";
import type { ReactNode } from "react";
import { useAction } from "../daemon/queries.ts";

/** Whether the diff on the screen is of something other than the commit that a decision would be about. */
export function hasMovedOn(diff: ReplyOf<"diff">, { state, head }: Change): boolean {
  if (state === "merged" || state === "discarded") return false;
  return diff.head === null ? state !== "working" && head !== null : diff.head !== head;
}

/** A diff is never swapped under its reader, who would then decide on work that they have not seen. */
export function MovedOn({ readAgain }: { readAgain(): Promise<unknown> }): ReactNode {
  const { mutate, isPending } = useAction(readAgain);
  return (
    <div className="callout yellow moved-on" role="status">
      <strong>This change has moved on since this diff was read.</strong>
      <button type="button" aria-busy={isPending} onClick={() => mutate()}>
        Show the new diff
      </button>
    </div>
  );
}

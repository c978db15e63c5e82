import type { Change, ReplyOf } from "@warden/protocol";
import type { ReactNode } from "react";
import { useAction } from "../daemon/queries.ts";

/** A diff of a workspace names no commit, so it may come with how its change stood just before. */
export type ReadDiff = ReplyOf<"diff"> & { stood?: Pick<Change, "state" | "head"> };

/** Whether the diff on the screen is of something other than what a decision would be about. */
export function hasMovedOn({ head, stood }: ReadDiff, change: Change): boolean {
  if (change.state === "merged" || change.state === "discarded") return false;
  if (head !== null) return head !== change.head;
  return stood !== undefined && (stood.head !== change.head || stood.state !== change.state);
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

import { useQuery } from "@tanstack/react-query";
import { isTrial } from "@warden/presentation";
import { isSettled, type Run } from "@warden/protocol";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { useChange } from "../change/use-change.ts";
import { client } from "../daemon/client.ts";
import { DiffView } from "../review/diff-view.tsx";
import { hasMovedOn, MovedOn } from "../review/moved-on.tsx";
import { Empty, Loaded } from "../ui/states.tsx";

const REFRESH_MS = 5000;

export function DiffTab({ run }: { run: Run }): ReactNode {
  const { id, state } = run;
  const change = useChange(id).data;
  const reply = useQuery({
    queryKey: diffKeyOf(run),
    queryFn: ({ signal }) => client.call("diff", { id, query: { json: true }, signal }),
    refetchInterval: !isSettled(state) && REFRESH_MS,
    staleTime: (query) => (isSettled(state) && query.state.data ? "static" : 0),
    placeholderData: (earlier) => earlier,
  });
  return (
    <Loaded reply={reply} what="the diff">
      {(diff) => {
        const isOutdated = change && isSettled(state) && !reply.isFetching && hasMovedOn(diff, change);
        if (diff.files.length === 0 && !isOutdated)
          return <Empty title="No changes">What the run changes from its base appears here.</Empty>;
        return (
          <DiffView diff={diff}>
            {change && !isTrial(run) && (
              <Link href={`/changes/${change.id}`} className="button" aria-keyshortcuts="r">
                Review and decide
              </Link>
            )}
            {isOutdated && <MovedOn readAgain={reply.refetch} />}
          </DiffView>
        );
      }}
    </Loaded>
  );
}

export function diffKeyOf({ id, state }: Run): unknown[] {
  return ["diff", id, isSettled(state)];
}

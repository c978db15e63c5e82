import { useQuery } from "@tanstack/react-query";
import { countOf, plainLine } from "@warden/base";
import { latestRunOf } from "@warden/client/portable";
import type { Change } from "@warden/protocol";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { Link } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { ChangeButtons } from "../change/change-buttons.tsx";
import { ChangeDialog, type Intent } from "../change/change-dialog.tsx";
import { ChangeFacts, ChangeNotes, ChangeStatus } from "../change/change-facts.tsx";
import { useChange } from "../change/use-change.ts";
import { client } from "../daemon/client.ts";
import { useReply } from "../daemon/queries.ts";
import { useChanges, useSession } from "../daemon/session.tsx";
import { Controls } from "../ui/controls.tsx";
import { Markdown } from "../ui/markdown.tsx";
import { Page } from "../ui/page.tsx";
import { Loaded, ReadProblem } from "../ui/states.tsx";
import { useComments } from "./comments.ts";
import { DiffView } from "./diff-view.tsx";
import { hasMovedOn, MovedOn, type ReadDiff } from "./moved-on.tsx";
import { readCommits } from "./read-commits.ts";
import { SendComments } from "./send-comments.tsx";

/** `reference` is the change, or any of its runs. */
export function ReviewPage({ reference }: { reference: string }): ReactNode {
  const reply = useChange(reference);
  const diff = useQuery({
    queryKey: ["review", reference],
    queryFn: ({ signal }) => readDiff(reference, signal),
    // It is read once for each visit, and again only at the reader's word.
    staleTime: ({ state }) => (state.data ? "static" : 0),
    gcTime: 0,
  });
  const { changes } = useChanges();
  const change = reply.data;
  if (!change) {
    return (
      <Page title="Review">
        <Loaded reply={reply} what="the change">
          {() => null}
        </Loaded>
        <Link href="/">Go to the inbox</Link>
      </Page>
    );
  }
  return (
    <Page
      title={plainLine(change.title) || change.id}
      lead={
        <>
          <ChangeStatus change={change} /> <ChangeFacts change={change} />
          {" · "}
          <Link href={`/runs/${latestRunOf(change)}`}>
            {change.runs.length > 1 ? `the last of its ${change.runs.length} runs` : "its run"}
          </Link>
        </>
      }
    >
      <ReadProblem error={reply.error} />
      <ChangeNotes change={change} known={changes ?? []} />
      <Summary id={latestRunOf(change)} />
      <Loaded reply={diff} what="the diff">
        {(read) => <Review change={change} diff={read} readAgain={diff.refetch} />}
      </Loaded>
    </Page>
  );
}

async function readDiff(id: string, signal: AbortSignal): Promise<ReadDiff> {
  const stood = await client.call("getChange", { id, signal });
  return { ...(await client.call("diff", { id, query: { json: true }, signal })), stood };
}

function Summary({ id }: { id: string }): ReactNode {
  const listed = useSession().fleet?.runs.find((run) => run.id === id);
  const fetched = useReply("getRun", { id, enabled: !listed, refetchInterval: false }).data;
  const summary = (listed ?? fetched)?.summary;
  if (!summary) return null;
  return (
    <details className="card agent-summary" open>
      <summary>What the agent says</summary>
      <Markdown>{summary}</Markdown>
    </details>
  );
}

interface ReviewProps {
  change: Change;
  diff: ReadDiff;
  readAgain(): Promise<unknown>;
}

function Review({ change, diff, readAgain }: ReviewProps): ReactNode {
  const { me } = useSession();
  const [intent, setIntent] = useState<Intent | null>(null);
  const [isSending, setSending] = useState(false);
  const comments = useComments(change.id);
  const canComment = !me.read_only && change.agent !== "shell";
  const subject = useMemo(
    () => (canComment ? { changeId: change.id, head: diff.head } : undefined),
    [canComment, change.id, diff.head],
  );
  useEffect(() => {
    if (diff.head !== null) readCommits.set(change.id, diff.head);
  }, [change.id, diff.head]);
  const isOutdated = hasMovedOn(diff, change);
  const toInbox = (): void => navigate("/");

  return (
    <>
      {canComment && (
        <p className="remark">
          Choose a line's number to comment on it. Your comments go to the agent together.
        </p>
      )}
      <DiffView diff={diff} subject={subject}>
        <Controls className="buttons decisions">
          {comments.length > 0 && (
            <button type="button" className="primary" aria-keyshortcuts="s" onClick={() => setSending(true)}>
              Send {countOf(comments.length, "comment")}
            </button>
          )}
          {diff.head === null && change.state !== "merged" && !isOutdated && (
            <button type="button" onClick={readAgain}>
              Refresh
            </button>
          )}
          {!isOutdated && (
            <ChangeButtons change={change} hasPrimary={comments.length === 0} onChoose={setIntent} />
          )}
        </Controls>
        {isOutdated && <MovedOn readAgain={readAgain} />}
      </DiffView>
      {intent && (
        <ChangeDialog
          intent={intent}
          onDone={["land", "merge", "discard"].includes(intent.action) ? toInbox : undefined}
          onClose={() => setIntent(null)}
        />
      )}
      {isSending && (
        <SendComments
          change={change}
          comments={comments}
          onSent={toInbox}
          onClose={() => setSending(false)}
        />
      )}
    </>
  );
}

import { countOf, plainLine, visibleText } from "@warden/base";
import { continueChange, latestRunOf } from "@warden/client/portable";
import { allows, allowsOnChange, describeComments, nameOfChange, whyNotOnChange } from "@warden/presentation";
import type { Change } from "@warden/protocol";
import { type ReactNode, useEffect, useId, useRef } from "react";
import { client } from "../daemon/client.ts";
import { useAction } from "../daemon/queries.ts";
import { useSession } from "../daemon/session.tsx";
import { onSubmit, submitOnCtrlEnter } from "../ui/controls.tsx";
import { Problem } from "../ui/states.tsx";
import { toast, toastProblem } from "../ui/toasts.tsx";
import { useDraft } from "../ui/use-draft.ts";
import { type Comment, forgetComments, keyOf } from "./comments.ts";

interface Props {
  change: Change;
  comments: Comment[];
  onSent(): void;
  onClose(): void;
}

/** All the comments, also those whose lines are no longer in the diff, as they will go to the agent. */
export function SendComments({ change, comments, onSent, onClose }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const draft = useDraft(`review:${change.id}`);
  const titleId = useId();
  useEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector("textarea")?.focus();
  }, []);
  const run = useSession().fleet?.runs.find(({ id }) => id === latestRunOf(change));
  const isListening = run !== undefined && !run.command && allows("send", run);
  const canSend = comments.length > 0 && (isListening || allowsOnChange("continue", change));
  const name = nameOfChange(change);

  const { mutate, error, isPending } = useAction(async (remark: string) => {
    const text = promptOf(comments, remark);
    try {
      if (isListening) {
        const { receipt, detail } = await client.call("send", { id: run.id, body: { text } });
        toast(`${receipt}: ${detail}`);
        // They may not have arrived, so they stay to be sent again.
        if (receipt === "unconfirmed") return dialog.current?.close();
      } else {
        await continueChange(client, change, text);
        toast(`sent ${countOf(comments.length, "comment")} to ${name}`);
      }
    } catch (thrown) {
      if (!dialog.current?.open) toastProblem(thrown);
      throw thrown;
    }
    forgetComments(change.id, comments);
    draft.remove(remark);
    if (dialog.current?.open) onSent();
  });

  return (
    <dialog ref={dialog} className="wide" aria-labelledby={titleId} onClose={onClose}>
      <form className="stack" onSubmit={onSubmit(({ remark = "" }) => canSend && mutate(remark))}>
        <h2 id={titleId}>
          Send {countOf(comments.length, "comment")} to {name}
        </h2>
        <ul className="gathered">
          {comments.map((comment) => (
            <li key={keyOf(comment)}>
              <div className="spread">
                <strong>
                  {plainLine(comment.path)}:{comment.line}
                  {comment.head !== null && comment.head !== change.head && (
                    <span className="remark"> of an earlier commit</span>
                  )}
                </strong>
                <button type="button" className="link" onClick={() => forgetComments(change.id, [comment])}>
                  Delete
                </button>
              </div>
              <pre>{visibleText(comment.code)}</pre>
              <p>{comment.text}</p>
            </li>
          ))}
        </ul>
        <textarea
          {...draft.box}
          name="remark"
          aria-label="About the whole change"
          placeholder="About the whole change (optional)"
          rows={2}
          onKeyDown={submitOnCtrlEnter}
        />
        <p className="remark">
          {isListening
            ? "They reach its agent as one message."
            : allowsOnChange("continue", change)
              ? "They go as one follow-up, in a new run on its branch and conversation."
              : `They cannot be sent yet: this change ${whyNotOnChange("continue", change)}.`}
        </p>
        <Problem error={error} />
        <div className="buttons">
          <button type="button" onClick={() => dialog.current?.close()}>
            Go back
          </button>
          <button type="submit" className="primary" disabled={!canSend} aria-busy={isPending}>
            Send
          </button>
        </div>
      </form>
    </dialog>
  );
}

/** A line's number holds only for the commit that it was read in, so each commit's comments are told apart. */
function promptOf(comments: Comment[], remark: string): string {
  return [...new Set(comments.map(({ head }) => head))]
    .map((head, index) =>
      describeComments(
        comments.filter((comment) => comment.head === head),
        head,
        index === 0 ? remark : "",
      ),
    )
    .join("\n\n");
}

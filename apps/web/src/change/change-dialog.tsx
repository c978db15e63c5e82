import { countOf, plainLine } from "@warden/base";
import { actOnChange, continueChange } from "@warden/client/portable";
import { type ChangeAction, confirmationOf, nameOfChange } from "@warden/presentation";
import type { Change } from "@warden/protocol";
import { type ReactNode, useEffect, useId, useRef } from "react";
import { client } from "../daemon/client.ts";
import { useAction } from "../daemon/queries.ts";
import { FollowUpOptions } from "../forms/follow-up-options.tsx";
import { inFormWords } from "../forms/form-words.ts";
import { optionsOf } from "../forms/options-of.ts";
import { useComments } from "../review/comments.ts";
import { readCommits } from "../review/read-commits.ts";
import { goTo } from "../run/actions.tsx";
import { onSubmit, submitOnCtrlEnter } from "../ui/controls.tsx";
import { Problem } from "../ui/states.tsx";
import { steady } from "../ui/steady.ts";
import { toast, toastProblem } from "../ui/toasts.tsx";
import { useDraft } from "../ui/use-draft.ts";

/** An action that was chosen, with the change as it was shown at that moment. */
export interface Intent {
  action: Exclude<ChangeAction, "diff">;
  change: Change;
}

const ACTION_LABELS: Record<Intent["action"], string> = {
  land: "Land",
  merge: "Merge",
  dequeue: "Take out of the queue",
  propose: "Open pull request",
  watch: "Watch",
  unwatch: "Stop watching",
  deliver: "Deliver",
  continue: "Continue",
  discard: "Discard",
};

/** A change that the forge is to merge is in no queue. */
export function labelOf(action: Intent["action"], { watch }: Change): string {
  return action === "dequeue" && watch?.land ? "Do not merge" : ACTION_LABELS[action];
}

interface Props {
  intent: Intent;
  /** Called once the action has worked, unless the dialog was left before that. */
  onDone?(): void;
  onClose(): void;
}

/** Asks before it acts. It stands apart from the list, so that a row that moves or goes takes no text or focus with it. */
export function ChangeDialog({ intent: { action, change }, onDone, onClose }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const draft = useDraft(`continue:${change.id}`);
  const unsent = useComments(change.id).length;
  const read = readCommits.get(change.id);
  useEffect(() => {
    dialog.current?.showModal();
    if (action !== "continue" && action !== "discard")
      dialog.current?.querySelector<HTMLElement>("[type=submit]")?.focus();
  }, [action]);
  const { mutate, error, isPending } = useAction(async ({ text = "", ...values }: Record<string, string>) => {
    try {
      toast(
        action === "continue"
          ? goTo(await continueChange(client, change, text, optionsOf(values)))
          : await actOnChange(client, action, change),
      );
    } catch (thrown) {
      if (!dialog.current?.open) toastProblem(thrown);
      throw thrown;
    }
    draft.remove(text);
    if (dialog.current?.open) onDone?.();
    dialog.current?.close();
  });
  const isScript = change.agent === "shell";
  const { question, facts, consequence } =
    action === "continue"
      ? {
          question: `Continue ${nameOfChange(change)}`,
          facts: change.title,
          consequence: isScript
            ? "A new run executes this script on its branch."
            : "A new run goes on with its branch and conversation.",
        }
      : confirmationOf(action, change);

  return (
    <dialog ref={dialog} aria-labelledby={titleId} onClose={onClose}>
      <form className="stack" onSubmit={onSubmit((values) => mutate(values))}>
        <h2 id={titleId}>{plainLine(question)}</h2>
        <p className="remark">{plainLine(facts)}</p>
        <p>{plainLine(consequence)}</p>
        {read && read !== change.head && (
          <p className="toned yellow">It has moved on from {read.slice(0, 7)} since you read it.</p>
        )}
        {unsent > 0 && (
          <p className="toned yellow">
            Your review has {countOf(unsent, "comment")} that this does not send.
          </p>
        )}
        {action === "continue" && (
          <textarea
            {...draft.box}
            name="text"
            aria-label={isScript ? "Script" : "Follow-up"}
            placeholder={isScript ? "A script for sh" : "What should the agent do next?"}
            rows={4}
            required
            onKeyDown={submitOnCtrlEnter}
          />
        )}
        {action === "continue" && <FollowUpOptions changeId={change.id} isScript={isScript} />}
        <Problem error={action === "continue" ? inFormWords(error) : error} />
        <div className="buttons">
          <button type="button" onClick={() => dialog.current?.close()}>
            Go back
          </button>
          <button
            ref={action === "continue" ? undefined : steady}
            type="submit"
            className={action === "discard" ? "danger" : "primary"}
            aria-busy={isPending}
          >
            {labelOf(action, change)}
          </button>
        </div>
      </form>
    </dialog>
  );
}

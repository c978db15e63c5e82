import { allows, hasEndedTurn } from "@warden/presentation";
import type { Run } from "@warden/protocol";
import { type ReactNode, useRef, useState } from "react";
import { client } from "../daemon/client.ts";
import { useAction } from "../daemon/queries.ts";
import { useSession } from "../daemon/session.tsx";
import { FollowUpOptions } from "../forms/follow-up-options.tsx";
import { inFormWords } from "../forms/form-words.ts";
import { optionsOf } from "../forms/options-of.ts";
import { Controls, onSubmit, submitOnCtrlEnter } from "../ui/controls.tsx";
import { Problem } from "../ui/states.tsx";
import { toast } from "../ui/toasts.tsx";
import { useDraft } from "../ui/use-draft.ts";
import { goTo } from "./actions.tsx";

/** Steers a running agent, or follows a closed one up. Its text box stays through whatever happens to the run. */
export function Composer({ run }: { run: Run }): ReactNode {
  const { id, command } = run;
  const { me } = useSession();
  // A follow-up from here is a prompt, which a command cannot take.
  const isFollowUp = allows("continue", run) && !command;
  const isOffered = isFollowUp || allows("send", run);
  const wasOffered = useRef(false);
  wasOffered.current ||= isOffered;
  const [interrupts, setInterrupts] = useState(false);
  const canInterrupt = allows("interrupt", run) && !hasEndedTurn(run);
  const { text, remove, box } = useDraft(`run/${id}`);
  const { mutate, error, isPending } = useAction(async (values: Record<string, string>) => {
    if (isFollowUp) {
      const next = await client.call("continue", { id, body: { ...optionsOf(values), prompt: text } });
      remove(text);
      return toast(goTo(next));
    }
    const { receipt, detail } = await client.call("send", {
      id,
      body: { text, interrupt: (canInterrupt && interrupts) || undefined },
    });
    remove(text);
    setInterrupts(false);
    toast(`${receipt}: ${detail}`);
  });
  if (me.read_only || !wasOffered.current) return null;

  return (
    <form className="stack" onSubmit={onSubmit((values) => isOffered && mutate(values))}>
      <div className="composer">
        <textarea
          {...box}
          aria-label={isFollowUp ? "Follow-up" : "Message"}
          placeholder={isOffered ? hintFor(run, isFollowUp) : `It is ${run.state}, and takes no message`}
          rows={2}
          required
          onKeyDown={submitOnCtrlEnter}
        />
        <Controls>
          <button
            type="submit"
            className={isFollowUp ? undefined : "primary"}
            disabled={!isOffered}
            aria-busy={isPending}
          >
            {isFollowUp ? "Continue" : "Send"}
          </button>
        </Controls>
      </div>
      {canInterrupt && (
        <label className="check">
          <input
            type="checkbox"
            checked={interrupts}
            onChange={({ target }) => setInterrupts(target.checked)}
          />
          Interrupt what it is doing first
        </label>
      )}
      {isFollowUp && <FollowUpOptions changeId={run.change_id} />}
      <Problem error={inFormWords(error)} />
    </form>
  );
}

function hintFor(run: Run, isFollowUp: boolean): string {
  if (isFollowUp) return "Follow up, in a new run on this conversation";
  if (hasEndedTurn(run)) return "Your reply";
  return run.command
    ? "A line to type into its terminal"
    : "Steer it: this reaches the model at its next request";
}

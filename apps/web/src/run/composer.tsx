import { allows } from "@warden/presentation";
import type { Run } from "@warden/protocol";
import { type ReactNode, useState } from "react";
import { client } from "../daemon/client.ts";
import { useAction } from "../daemon/queries.ts";
import { Controls, onSubmit, submitOnCtrlEnter } from "../ui/controls.tsx";
import { Problem } from "../ui/states.tsx";
import { toast } from "../ui/toasts.tsx";
import { goTo } from "./actions.tsx";

/** Steers a running agent, or follows a closed one up. */
export function Composer({ run }: { run: Run }): ReactNode {
  const { id, command } = run;
  const isFollowUp = allows("continue", run);
  const [text, setText] = useState("");
  const { mutate, error, isPending } = useAction(async () => {
    if (isFollowUp) return toast(goTo(await client.call("continue", { id, body: { prompt: text } })));
    const { receipt, detail } = await client.call("send", { id, body: { text } });
    // What was typed meanwhile stays.
    setText((now) => (now.startsWith(text) ? now.slice(text.length) : now));
    toast(`${receipt}: ${detail}`);
  });
  // A follow-up from here is a prompt, which a command cannot take.
  const isOffered = isFollowUp ? !command : allows("send", run);
  if (!isOffered) return null;

  return (
    <Controls className="stack">
      <form className="composer" onSubmit={onSubmit(() => mutate())}>
        <textarea
          aria-label={isFollowUp ? "Follow-up" : "Message"}
          placeholder={
            isFollowUp
              ? "Follow up, in a new run on this conversation"
              : command
                ? "A line to type into its terminal"
                : "Steer it: this reaches the model at its next request"
          }
          rows={2}
          required
          value={text}
          onChange={({ target }) => setText(target.value)}
          onKeyDown={submitOnCtrlEnter}
        />
        <button type="submit" className={isFollowUp ? undefined : "primary"} aria-busy={isPending}>
          {isFollowUp ? "Continue" : "Send"}
        </button>
      </form>
      <Problem error={error} />
    </Controls>
  );
}

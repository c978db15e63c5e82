import { visibleText } from "@warden/base";
import { allows, labelOf } from "@warden/presentation";
import type { Question, Run } from "@warden/protocol";
import { type ReactNode, useState } from "react";
import { client } from "../daemon/client.ts";
import { ActionButton, Controls } from "../ui/controls.tsx";

/** What a run waits for, with the way to give it. */
export function Attention({ run }: { run: Run }): ReactNode {
  if (run.question) return <Asking key={run.question.id} run={run} question={run.question} />;
  if (!allows("resume", run)) return null;

  async function resume(): Promise<string> {
    const { attempt } = await client.call("resume", { id: run.id, body: {} });
    return `${labelOf(run)} is queued for attempt ${attempt}`;
  }

  return (
    <div className="callout yellow attention">
      <p>It was interrupted. Resuming makes a new attempt in the same place.</p>
      <Controls>
        <ActionButton kind="primary" act={resume}>
          Resume
        </ActionButton>
      </Controls>
    </div>
  );
}

function Asking({ run, question }: { run: Run; question: Question }): ReactNode {
  const [message, setMessage] = useState("");

  /** It names the question, so that one which has been replaced meanwhile is refused. */
  async function answer(route: "approve" | "deny"): Promise<string> {
    await client.call(route, { id: run.id, body: { question: question.id, message: message || undefined } });
    return `${route === "approve" ? "approved" : "denied"} for ${labelOf(run)}`;
  }

  return (
    <div className="callout yellow attention">
      <pre>{visibleText(question.text)}</pre>
      {Boolean(question.input) && (
        <details>
          <summary>The tool's whole input</summary>
          <pre>{visibleText(JSON.stringify(question.input, null, 2))}</pre>
        </details>
      )}
      {!allows("approve", run) ? (
        <p>
          This is a dialog in its terminal. Answer it there, with <code>warden attach {run.id}</code>.
        </p>
      ) : (
        <Controls>
          <ActionButton kind="primary" act={() => answer("approve")}>
            Approve
          </ActionButton>
          <ActionButton act={() => answer("deny")}>Deny</ActionButton>
          <input
            aria-label="A reply or reason"
            placeholder="A reply or reason (optional)"
            value={message}
            onChange={({ target }) => setMessage(target.value)}
          />
        </Controls>
      )}
    </div>
  );
}

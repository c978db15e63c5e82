import { allows, labelOf } from "@warden/presentation";
import type { Run } from "@warden/protocol";
import type { ReactNode } from "react";
import { client } from "../daemon/client.ts";
import { ActionButton, Controls } from "../ui/controls.tsx";
import { QuestionCard } from "./question-card.tsx";

/** What a run waits for, with the way to give it. */
export function Attention({ run }: { run: Run }): ReactNode {
  if (run.question) return <QuestionCard run={run} />;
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

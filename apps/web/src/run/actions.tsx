import { allows, labelOf, statusOf } from "@warden/presentation";
import type { Run } from "@warden/protocol";
import type { ReactNode } from "react";
import { navigate } from "wouter/use-browser-location";
import { client } from "../daemon/client.ts";
import { ActionButton, Controls } from "../ui/controls.tsx";

export function RunActions({ run }: { run: Run }): ReactNode {
  const { id } = run;
  const ask = (verb: string, consequence: string) => ({ question: `${verb} ${labelOf(run)}?`, consequence });
  return (
    <Controls>
      {allows("finish", run) && (
        <ActionButton
          confirm={ask("Finish", "It ends as succeeded, and its work is delivered.")}
          act={() => client.call("finish", { id }).then(ended)}
        >
          Finish
        </ActionButton>
      )}
      {allows("cancel", run) && (
        <ActionButton
          kind="danger"
          confirm={ask("Cancel", "Its processes are stopped. Its work is kept.")}
          act={() => client.call("cancel", { id, body: {} }).then(ended)}
        >
          Cancel run
        </ActionButton>
      )}
      {allows("retry", run) && (
        <ActionButton
          confirm={ask("Retry", "The same task starts afresh, as a new run.")}
          act={() => client.call("retry", { id, body: {} }).then(goTo)}
        >
          Retry
        </ActionButton>
      )}
    </Controls>
  );
}

export function goTo(run: Run): string {
  navigate(`/runs/${run.id}`);
  return `dispatched ${labelOf(run)}`;
}

function ended(run: Run): string {
  return `${labelOf(run)}: ${statusOf(run)}`;
}

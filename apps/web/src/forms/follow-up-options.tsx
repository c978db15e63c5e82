import { type ReactNode, useState } from "react";
import { useReply } from "../daemon/queries.ts";
import { AgentFields, ChangeFields, useAgents } from "./option-fields.tsx";

const AS_BEFORE = "as before";

/** What a follow-up may do otherwise than the runs before it. It belongs in a form whose values go to `optionsOf`. */
export function FollowUpOptions({ changeId }: { changeId: string | null }): ReactNode {
  const [wasOpened, setOpened] = useState(false);
  return (
    <details className="options" onToggle={() => setOpened(true)}>
      <summary>Options</summary>
      {wasOpened && <Options changeId={changeId} />}
    </details>
  );
}

function Options({ changeId }: { changeId: string | null }): ReactNode {
  const agents = useAgents().filter(({ harness }) => harness !== "shell");
  const change = useReply("getChange", {
    id: changeId ?? "",
    enabled: changeId !== null,
    refetchInterval: false,
  }).data;
  return (
    <div className="field-grid">
      <AgentFields agents={agents} none={AS_BEFORE} />
      {changeId && (
        <ChangeFields none={AS_BEFORE} check={AS_BEFORE} hasForge={change?.remote?.has_forge === true} />
      )}
    </div>
  );
}

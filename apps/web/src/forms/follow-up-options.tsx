import { type ReactNode, useState } from "react";
import { useReply } from "../daemon/queries.ts";
import { AgentFields, ChangeFields, useAgents } from "./option-fields.tsx";

const AS_BEFORE = "as before";

interface Props {
  changeId: string | null;
  /** A script has no agent to choose. */
  isScript?: boolean;
}

/** What a follow-up may do otherwise than the runs before it. It belongs in a form whose values go to `optionsOf`. */
export function FollowUpOptions(props: Props): ReactNode {
  const [wasOpened, setOpened] = useState(false);
  return (
    <details className="options" onToggle={() => setOpened(true)}>
      <summary>Options</summary>
      {wasOpened && <Options {...props} />}
    </details>
  );
}

function Options({ changeId, isScript }: Props): ReactNode {
  const agents = useAgents().filter(({ harness }) => harness !== "shell");
  const change = useReply("getChange", {
    id: changeId ?? "",
    enabled: changeId !== null,
    refetchInterval: false,
  }).data;
  return (
    <div className="field-grid">
      {!isScript && <AgentFields agents={agents} none={AS_BEFORE} />}
      {changeId && (
        <ChangeFields none={AS_BEFORE} check={AS_BEFORE} hasForge={change?.remote?.has_forge === true} />
      )}
    </div>
  );
}

import { formatDuration, plainLine } from "@warden/base";
import {
  CHECK_STYLES,
  describePullRequest,
  describeVerdict,
  type Field,
  nameOfChange,
  sizeOf,
  usd,
} from "@warden/presentation";
import type { ComparedChange } from "@warden/protocol";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { useReply } from "../daemon/queries.ts";
import { Controls } from "../ui/controls.tsx";
import { Card, Fields, Page } from "../ui/page.tsx";
import { Empty, Loaded, Words } from "../ui/states.tsx";
import { useParameter } from "../ui/use-browser.ts";
import { ChangeButtons } from "./change-buttons.tsx";
import { ChangeDialog, type Intent } from "./change-dialog.tsx";
import { ChangeStatus } from "./change-facts.tsx";

export function ComparePage(): ReactNode {
  const [[runs], [tag]] = [useParameter("runs"), useParameter("tag")];
  const isAsked = runs !== "" || tag !== "";
  const reply = useReply("compareChanges", {
    query: { runs: runs || undefined, tag: tag || undefined },
    enabled: isAsked,
  });
  const [intent, setIntent] = useState<Intent | null>(null);
  return (
    <Page title="Compare">
      {isAsked ? (
        <Loaded reply={reply} what="the changes">
          {({ changes }) => (
            <ul className="cards compared">
              {changes.map((change) => (
                <li key={change.id}>
                  <Compared change={change} onChoose={setIntent} />
                </li>
              ))}
            </ul>
          )}
        </Loaded>
      ) : (
        <Empty title="Nothing is chosen">
          Tick two or more changes in <Link href="/">the inbox</Link>.
        </Empty>
      )}
      {intent && <ChangeDialog intent={intent} onClose={() => setIntent(null)} />}
    </Page>
  );
}

function Compared({
  change,
  onChoose,
}: {
  change: ComparedChange;
  onChoose(intent: Intent): void;
}): ReactNode {
  return (
    <Card title={nameOfChange(change)} aside={<ChangeStatus change={change} />}>
      <Fields fields={fieldsOf(change)} />
      <p>{plainLine(change.title)}</p>
      {change.detail && (
        <p className="remark">
          <Words>{change.detail}</Words>
        </p>
      )}
      <div className="buttons">
        <Link href={`/changes/${change.id}`} className="button" aria-keyshortcuts="d">
          Review
        </Link>
        <Controls>
          <ChangeButtons
            change={change}
            actions={["land", "merge", "dequeue", "discard"]}
            isListed
            onChoose={onChoose}
          />
        </Controls>
      </div>
    </Card>
  );
}

/** The first rows are never empty, so that they line up across the cards. Rivals conflict as a matter of course, so that goes unsaid. */
function fieldsOf(change: ComparedChange): Field[] {
  const { agent, model, check, cost_usd, run_time_ms, verdicts, conflicts, target } = change;
  const verdict = verdicts.at(-1);
  return [
    ["agent", [agent, model].filter(Boolean).join(" · ")],
    ["check", check?.status ?? "not checked", check ? CHECK_STYLES[check.status] : "dim"],
    ["size", sizeOf(change) || "no file"],
    ["cost", cost_usd === null ? "unknown" : usd(cost_usd)],
    ["time", run_time_ms === null ? "not started" : formatDuration(run_time_ms)],
    ["verdict", verdict ? describeVerdict(verdict) : null],
    ["conflicts", conflicts.some(({ change_id }) => change_id === null) && `with ${target}`, "yellow"],
    ["pull request", describePullRequest(change)],
  ];
}

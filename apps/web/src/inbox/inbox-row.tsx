import { countOf, plainLine } from "@warden/base";
import {
  ago,
  allowsOnChange,
  caveatOf,
  INBOX_WORDS,
  type InboxItem,
  nameOfChange,
  usd,
} from "@warden/presentation";
import type { Change, Run } from "@warden/protocol";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { ChangeButtons } from "../change/change-buttons.tsx";
import type { Intent } from "../change/change-dialog.tsx";
import { ChangeFacts, ChangeNotes, ChangeStatus } from "../change/change-facts.tsx";
import { useComments } from "../review/comments.ts";
import { RunActions } from "../run/actions.tsx";
import { Attention } from "../run/attention.tsx";
import { Composer } from "../run/composer.tsx";
import { Controls } from "../ui/controls.tsx";
import { Markdown } from "../ui/markdown.tsx";
import { titleOf } from "../ui/run-list.tsx";

/** What waits for a person, or with no `kind` a change that is under way. */
export type Row = InboxItem | { key: string; kind: null; run: null; change: Change };

export interface RowContext {
  /** All the open changes, by whose names a row tells of a conflict. */
  known: Change[];
  /** The ids of those that are chosen to be compared. */
  ticked: string[];
  onTick(id: string): void;
  onChoose(intent: Intent): void;
}

export function InboxRow({ row, ...context }: { row: Row } & RowContext): ReactNode {
  return (
    <li className="change">
      {row.kind === null || row.kind === "blocked" || row.kind === "ready" ? (
        <ChangeRow change={row.change} run={row.run} {...context} />
      ) : (
        row.run && <RunRow item={row} run={row.run} {...context} />
      )}
    </li>
  );
}

function RunRow({ item, run, known, onChoose }: { item: InboxItem; run: Run } & RowContext): ReactNode {
  const { kind, change, since } = item;
  const { label, tone } = INBOX_WORDS[kind];
  const facts = [
    run.cost_usd !== null && !run.command && usd(run.cost_usd),
    run.agent,
    run.project,
    ago(since),
  ];
  return (
    <>
      <span className={`pill ${tone}`}>{label}</span>
      <div className="change-what">
        <Link href={`/runs/${run.id}`} className="change-link">
          <strong>{change?.name ? nameOfChange(change) : titleOf(run)}</strong>{" "}
          {change?.name && plainLine(change.title)}
        </Link>
        {change && change.commits > 0 ? (
          <>
            <ChangeFacts change={change} />
            <ChangeNotes change={{ ...change, detail: null }} known={known} />
          </>
        ) : (
          <span className="change-facts">{plainLine(facts.filter(Boolean).join(" · "))}</span>
        )}
        <Attention run={run} />
        {kind === "turn" && (
          <>
            {run.summary && <Markdown>{run.summary}</Markdown>}
            <Composer run={run} />
            <div className="buttons">
              {run.change_id && <ReviewLink id={run.change_id} />}
              {change && (
                <Controls>
                  <ChangeButtons
                    change={change}
                    actions={["merge", "propose"]}
                    isListed
                    onChoose={onChoose}
                  />
                </Controls>
              )}
              <RunActions run={run} />
            </div>
          </>
        )}
      </div>
    </>
  );
}

function ChangeRow({
  change,
  run,
  known,
  ticked,
  onTick,
  onChoose,
}: { change: Change; run: Run | null } & RowContext): ReactNode {
  const { id, name, title, state } = change;
  const caveat = run && caveatOf(run);
  const rivals = rivalsOf(change, known);
  return (
    <>
      <ChangeStatus change={change} />
      <div className="change-what">
        <Link
          href={allowsOnChange("diff", change) ? `/changes/${id}` : `/runs/${id}`}
          className="change-link"
        >
          <strong>{plainLine(name ?? title)}</strong>{" "}
          {name === null ? <span className="remark">{id}</span> : plainLine(title)}
        </Link>
        <ChangeFacts change={change} />
        <ChangeNotes change={change} known={known} />
        {caveat && <p className="toned yellow">{caveat}</p>}
        <div className="buttons">
          {allowsOnChange("diff", change) && <ReviewLink id={id} isPrimary={state === "ready"} />}
          {rivals.length > 1 && (
            <Link href={`/compare?runs=${rivals.map((each) => each.id).join()}`} className="button">
              Compare all {rivals.length}
            </Link>
          )}
          <Controls>
            <ChangeButtons change={change} isListed onChoose={onChoose} />
          </Controls>
        </div>
      </div>
      {known.length > 1 && (
        <label className="tick">
          Compare
          <input
            type="checkbox"
            aria-label={`Compare ${nameOfChange(change)}`}
            checked={ticked.includes(id)}
            onChange={() => onTick(id)}
          />
        </label>
      )}
    </>
  );
}

function ReviewLink({ id, isPrimary }: { id: string; isPrimary?: boolean }): ReactNode {
  const { length } = useComments(id);
  return (
    <Link href={`/changes/${id}`} className={isPrimary ? "button primary" : "button"} aria-keyshortcuts="d">
      Review{length > 0 && ` (${countOf(length, "comment")} not sent)`}
    </Link>
  );
}

/** The tries of several agents at one task, itself among them. They share a tag and a title. */
function rivalsOf({ tags, title }: Change, known: Change[]): Change[] {
  return known.filter((other) => other.title === title && other.tags.some((tag) => tags.includes(tag)));
}

import { plainLine } from "@warden/base";
import { latestRunOf } from "@warden/client/portable";
import {
  ago,
  allowsOnChange,
  CHANGE_GLYPHS,
  CHANGE_STYLES,
  CHECK_STYLES,
  describePullRequest,
  remoteStateOf,
  sizeOf,
  summariseConflicts,
  usd,
} from "@warden/presentation";
import type { Change } from "@warden/protocol";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { webAddressOf } from "../run/web-address.ts";
import { Controls } from "../ui/controls.tsx";
import { Words } from "../ui/states.tsx";
import { ChangeButtons } from "./change-buttons.tsx";
import type { Intent } from "./change-dialog.tsx";

interface Props {
  change: Change;
  /** The others, by whose names it tells of a conflict. */
  known: Change[];
  onChoose(intent: Intent): void;
}

const ACTIONS: Intent["action"][] = ["land", "merge", "dequeue", "propose", "deliver", "continue", "discard"];

export function ChangeRow({ change, known, onChoose }: Props): ReactNode {
  const { id, name, title, state, detail } = change;
  const page = `/runs/${latestRunOf(change)}`;
  return (
    <li className="change">
      <span className={`pill ${CHANGE_STYLES[state]}`}>
        <span aria-hidden="true">{CHANGE_GLYPHS[state]}</span>
        {state}
      </span>
      <div className="change-what">
        <Link href={page} className="change-link">
          <strong>{plainLine(name ?? id)}</strong> {plainLine(title)}
        </Link>
        <Facts change={change} />
        {detail && (
          <p>
            <Words>{detail}</Words>
          </p>
        )}
        {summariseConflicts(change, known).map((line) => (
          <p key={line} className="toned yellow">
            {plainLine(line)}
          </p>
        ))}
        <div className="buttons">
          {allowsOnChange("diff", change) && (
            <Link href={`${page}/diff`} className="button">
              Diff
            </Link>
          )}
          <Controls>
            <ChangeButtons change={change} actions={ACTIONS} onChoose={onChoose} />
          </Controls>
        </div>
      </div>
    </li>
  );
}

function Facts({ change }: { change: Change }): ReactNode {
  const { check, cost_usd, agent, project, target, pr, updated_at } = change;
  const address = webAddressOf(pr?.url ?? null);
  const remote = describePullRequest(change) || remoteStateOf(change);
  const facts = [
    check === null && change.state === "ready" && "not checked",
    sizeOf(change),
    cost_usd !== null && agent !== "shell" && usd(cost_usd),
    agent,
    project,
    target && `for ${target}`,
    change.watch && "watched",
    ago(updated_at),
  ];
  return (
    <p className="change-facts">
      {check && (
        <span className={`toned ${CHECK_STYLES[check.status]}`} title={plainLine(check.command)}>
          check {check.status}
        </span>
      )}
      {check && " · "}
      {plainLine(facts.filter(Boolean).join(" · "))}
      {remote && " · "}
      {address ? (
        <a href={address} target="_blank" rel="noreferrer">
          pull request {remote}
        </a>
      ) : (
        remote
      )}
    </p>
  );
}

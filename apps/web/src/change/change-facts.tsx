import { plainLine } from "@warden/base";
import {
  ago,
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
import { webAddressOf } from "../run/web-address.ts";
import { Words } from "../ui/states.tsx";

export function ChangeStatus({ change: { state } }: { change: Change }): ReactNode {
  return (
    <span className={`pill ${CHANGE_STYLES[state]}`}>
      <span aria-hidden="true">{CHANGE_GLYPHS[state]}</span>
      {state}
    </span>
  );
}

/** Its check, size, cost and pull request, in one line. */
export function ChangeFacts({ change }: { change: Change }): ReactNode {
  const { check, cost_usd, agent, project, target, pr, updated_at } = change;
  const address = webAddressOf(pr?.url ?? null);
  const remote = describePullRequest(change) || remoteStateOf(change);
  const facts = [
    check === null && change.state === "ready" && "not checked",
    sizeOf(change),
    agent !== "shell" && (cost_usd === null ? "cost unknown" : usd(cost_usd)),
    agent,
    project,
    target && `for ${target}`,
    change.watch && "watched",
    ago(updated_at),
  ];
  return (
    <span className="change-facts">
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
    </span>
  );
}

/** What holds it up. The changes that it conflicts with are called by their names if they are `known`. */
export function ChangeNotes({ change, known }: { change: Change; known: Change[] }): ReactNode {
  return (
    <>
      {change.detail && (
        <p>
          <Words>{change.detail}</Words>
        </p>
      )}
      {summariseConflicts(change, known).map((line) => (
        <p key={line} className="toned yellow">
          {plainLine(line)}
        </p>
      ))}
    </>
  );
}

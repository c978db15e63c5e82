import { countOf } from "@warden/base";
import type { Change } from "@warden/protocol";
import {
  CHANGE_STYLES,
  describeConflicts,
  describePullRequest,
  describeWatch,
  remoteStateOf,
  sizeOf,
} from "./change-words.ts";
import { CHECK_STYLES, describeCheck } from "./check-words.ts";
import { type Field, hasValue } from "./run-fields.ts";
import { ago, usd } from "./run-words.ts";

/** All of a change but its name. The changes that it conflicts with are called by their names if they are `known`. */
export function changeFields(change: Change, known: Change[] = []): Field[] {
  const { title, check, commits, head, branch, target, cost_usd, pr } = change;
  const fields: Field[] = [
    ["title", title],
    ...changeStateFields(change, known).slice(1),
    [
      "check",
      check ? `${describeCheck(check)}: ${check.command}` : "none on this commit",
      check ? CHECK_STYLES[check.status] : "dim",
    ],
    ["size", [sizeOf(change), countOf(commits, "commit")].filter(Boolean).join(", ")],
    ["cost", cost_usd !== null && change.agent !== "shell" && usd(cost_usd)],
    ["remote", !pr && remoteStateOf(change)],
    ["branch", head === null ? branch : `${branch} at ${head.slice(0, 10)}`],
    ["target", target === null ? change.repo : `${target} in ${change.repo}`],
    ["agent", change.agent],
    ["runs", change.runs.join(", ")],
    ["tags", change.tags.join(", ")],
    ["updated", ago(change.updated_at)],
  ];
  return fields.filter(hasValue);
}

/** Its state, and then whatever stands between it and its target. */
export function changeStateFields(change: Change, known: Change[] = []): Field[] {
  const { id, state, reason, detail, pr } = change;
  const fields: Field[] = [
    ["change", `${id}, ${state}${reason === null ? "" : ` (${reason})`}`, CHANGE_STYLES[state]],
    [
      state === "merged" ? "landed, but" : state,
      detail,
      state === "merged" ? "yellow" : CHANGE_STYLES[state],
    ],
    [
      "conflicts",
      describeConflicts(change, known)
        .join("\n")
        .replace(/^conflicts /gm, ""),
      "yellow",
    ],
    [
      "pull request",
      pr && `${describePullRequest(change)} ${pr.url}`,
      pr?.ci === "failed" ? "red" : undefined,
    ],
    ["watched", describeWatch(change)],
  ];
  return fields.filter(hasValue);
}

import { abridge, countOf, plainLine } from "@warden/base";
import {
  caveatOf,
  countDenials,
  describeCheck,
  describeKept,
  describeNoChange,
  followUpOf,
  labelOf,
  runTimeOf,
  styleOf,
  usd,
} from "@warden/presentation";
import type { Run, RunGit } from "@warden/protocol";
import { hinted } from "../terminal/hints.ts";
import { paint } from "../terminal/style.ts";

const SUMMARY_LENGTH = 300;

/** How a run ended, and where its work is. `told` are the warnings that need not be said again. */
export function describeOutcome(run: Run, stream: NodeJS.WriteStream, told: string[] = []): string {
  const time = runTimeOf(run);
  const facts = [time && `after ${time}`, run.cost_usd !== null && `for ${usd(run.cost_usd)}`].filter(
    Boolean,
  );
  const detail = run.detail === null || run.state === "cancelled" ? "" : `: ${plainLine(run.detail)}`;
  const caveat = caveatOf(run) ?? countDenials(run.denials);
  const lines = [
    [labelOf(run), paint(styleOf(run), run.state, stream), ...facts].join(" ") + detail,
    caveat && hinted(`${caveat}; see \`warden show ${run.id}\``),
    run.check && run.reason !== "check_failed" && `its check ${describeCheck(run.check)}`,
    ...(run.git ? [describeWork(run), describeFailure(run, run.git)] : []),
    ...run.warnings
      .filter((each) => !told.includes(each))
      .map((each) => `${paint("yellow", "warning:", stream)} ${hinted(plainLine(each))}`),
    describeWayOn(run),
  ];
  return lines.filter(Boolean).join("\n  ");
}

export function describeEndOfTurn(run: Run): string {
  const { id, summary, cost_usd, denials, git } = run;
  const take = git ? `, or take its work so far with \`warden merge ${id}\`` : "";
  return [
    `${labelOf(run)} has ended its turn${cost_usd === null ? "" : `, for ${usd(cost_usd)} so far`}`,
    summary && abridge(plainLine(summary), SUMMARY_LENGTH),
    countDenials(denials),
    hinted(`go on with \`warden attach ${id}\`${take}`),
  ]
    .filter(Boolean)
    .join("\n  ");
}

export function describeWork(run: Run): string | null {
  if (!run.git || run.git.head === null) return null;
  const { commits, branch, pushed, pr_url } = run.git;
  if (commits === 0) return hinted(describeNoChange(run));
  const where = `its work is on the branch ${branch} (${countOf(commits, "commit")}${pushed ? ", pushed" : ""})`;
  const kept = describeKept(run);
  return `${where}${pr_url === null ? "" : `: ${plainLine(pr_url)}`}${kept === null ? "" : `\n  ${hinted(kept)}`}`;
}

/** The next step after the failures whose own words have none. */
function describeWayOn(run: Run): string | null {
  if (run.trigger === "landing" || run.started_at === null) return null;
  if (run.reason === "check_failed")
    return hinted(`see why with \`warden logs --tail 40 ${run.id}\`, and go on with \`${followUpOf(run)}\``);
  if (run.reason === "budget_exceeded")
    return hinted(
      `go on under a new cap with \`${followUpOf(run)}\`; \`warden spend\` shows any daily budget`,
    );
  return null;
}

function describeFailure({ detail }: Run, { error, head }: RunGit): string | null {
  if (error === null || error === detail) return null;
  return `its work was not ${head === null ? "saved" : "delivered"}: ${plainLine(error)}`;
}

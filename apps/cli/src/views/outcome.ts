import {
  countOf,
  labelOf,
  plainLine,
  type Run,
  type RunGit,
  runTimeOf,
  styleOf,
  usd,
} from "@warden/protocol";
import { paint } from "../terminal/style.ts";

/** How a run ended, and where its work is. */
export function describeOutcome(run: Run, stream: NodeJS.WriteStream): string {
  const time = runTimeOf(run);
  const facts = [time && `after ${time}`, run.cost_usd !== null && `for ${usd(run.cost_usd)}`].filter(
    Boolean,
  );
  const detail = run.detail === null || run.state === "cancelled" ? "" : `: ${plainLine(run.detail)}`;
  const lines = [
    [labelOf(run), paint(styleOf(run), run.state, stream), ...facts].join(" ") + detail,
    run.denials.length > 0 &&
      `${countOf(run.denials.length, "tool call")} denied; see \`warden show ${run.id}\``,
    run.git && describeWork(run, run.git),
  ];
  return lines.filter(Boolean).join("\n  ");
}

function describeWork({ detail }: Run, { error, head, commits, branch }: RunGit): string | null {
  if (error !== null) return error === detail ? null : `its work was not saved: ${plainLine(error)}`;
  if (head === null) return null;
  return commits === 0
    ? "it changed no file"
    : `its work is on the branch ${branch} (${countOf(commits, "commit")})`;
}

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
import { hinted } from "../terminal/hints.ts";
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
      hinted(`${countOf(run.denials.length, "tool call")} denied; see \`warden show ${run.id}\``),
    ...(run.git ? [describeWork(run.git), describeFailure(run, run.git)] : []),
  ];
  return lines.filter(Boolean).join("\n  ");
}

export function describeWork({ head, commits, branch, pushed, pr_url }: RunGit): string | null {
  if (head === null) return null;
  if (commits === 0) return "it changed no file";
  const where = `its work is on the branch ${branch} (${countOf(commits, "commit")}${pushed ? ", pushed" : ""})`;
  return pr_url === null ? where : `${where}: ${plainLine(pr_url)}`;
}

function describeFailure({ detail }: Run, { error, head }: RunGit): string | null {
  if (error === null || error === detail) return null;
  return `its work was not ${head === null ? "saved" : "delivered"}: ${plainLine(error)}`;
}

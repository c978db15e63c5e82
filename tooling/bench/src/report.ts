import { execFileSync } from "node:child_process";
import os from "node:os";

export interface Row {
  work: string;
  unit: "runs/s" | "ms" | "MB" | "MB/s" | "% of a core";
  warden: number;
  /** A peer, a floor, or warden under less load. */
  against?: { name: string; value: number };
  /** For the ratio of warden's figure to the other; with no other, for the figure itself. */
  target?: { atLeast: number } | { atMost: number };
}

/** Markdown, as docs/benchmarks.md has it. */
export function formatTable(rows: Row[]): string {
  const head = ["Work", "warden", "Against", "Its figure", "Ratio", "Target"];
  return [head, head.map(() => "---"), ...rows.map(cellsOf)]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}

export function describeMachine(): string {
  const tmux = execFileSync("tmux", ["-V"], { encoding: "utf8" }).trim();
  const processor = `${os.availableParallelism()} cores of ${os.cpus()[0]?.model ?? "an unknown processor"}`;
  const memory = `${Math.round(os.totalmem() / 2 ** 30)} GB`;
  return `${processor}, ${memory}, ${os.type()} ${os.machine()}, Node ${process.versions.node}, ${tmux}`;
}

function cellsOf({ work, unit, warden, against, target }: Row): string[] {
  const figure = (value: number): string => `${round(value)}${unit.startsWith("%") ? "" : " "}${unit}`;
  if (!against) return [work, figure(warden), "", "", "", verdict(warden, target)];
  const ratio = warden / against.value;
  return [work, figure(warden), against.name, figure(against.value), round(ratio), verdict(ratio, target)];
}

function verdict(value: number, target: Row["target"]): string {
  if (!target) return "";
  const [bound, isMet] =
    "atLeast" in target
      ? [`≥ ${round(target.atLeast)}`, value >= target.atLeast]
      : [`≤ ${round(target.atMost)}`, value <= target.atMost];
  return `${bound}: ${isMet ? "met" : "**missed**"}`;
}

function round(value: number): string {
  const digits =
    value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: value < 1 ? 2 : 3 };
  return value.toLocaleString("en-US", digits);
}

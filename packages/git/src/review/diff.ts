import { createReadStream } from "node:fs";
import fs from "node:fs/promises";
import path from "node:path";
import { WardenError } from "@warden/base";
import { withScratch } from "@warden/files";
import type { ChangedFile } from "@warden/protocol";
import { type Git, run } from "../command/git.ts";
import { findCommit } from "../repository/commits.ts";

export type Range = [from: string, to: string];
export type DiffFormat = "patch" | "binary" | "stat";

const FORMATS: Record<DiffFormat, string[]> = {
  patch: ["--patch", "--submodule=diff"],
  binary: ["--patch", "--binary"],
  stat: ["--stat=100", "--stat-graph-width=30"],
};

/** Hands `use` the changes between two commits. */
export async function withCommitDiff<Result>(
  git: Git,
  [base, head]: Range,
  use: (diff: Diff) => Promise<Result>,
): Promise<Result> {
  if ((await findCommit(git, head)) === null) {
    throw new WardenError(
      "not_found",
      `${git.dir} no longer has the commit ${head}`,
      "fetch it from wherever it was pushed or merged",
    );
  }
  return withScratch("git", (scratch) => use(new Diff(git, [base, head], scratch)));
}

/** The files of each range, by its end, with one call. No two of the ranges may have the same end. */
export async function listChangedFiles(git: Git, ranges: Range[]): Promise<Map<string, ChangedFile[]>> {
  const args = ["diff-tree", "--stdin", "-r", "--find-renames", "--numstat", "-z"];
  const listing = await run(git, args, ranges.map(([from, to]) => `${to} ${from}\n`).join(""));
  // A commit's id comes before its files, and these are matched too, since a file could have such a name.
  const sections = listing.matchAll(/(\w{40,})\0((?:[\d-]+\t[\d-]+\t(?:\0[^\0]+\0)?[^\0]+\0)*)/g);
  return new Map([...sections].map(([, to = "", entries = ""]) => [to, filesIn(entries)]));
}

export class Diff {
  constructor(
    private readonly git: Git,
    private readonly range: Range,
    private readonly scratch: string,
  ) {}

  async files(): Promise<ChangedFile[]> {
    return filesIn(await run(this.git, this.command(["--numstat", "-z"])));
  }

  /** Exact bytes, by way of a file, since a diff can be larger than memory. They can still be read once `scratch` is gone. */
  async text(format: DiffFormat): Promise<AsyncIterable<Buffer>> {
    const file = path.join(this.scratch, format);
    await run(this.git, this.command([...FORMATS[format], `--output=${file}`]));
    return createReadStream(file, { fd: await fs.open(file) });
  }

  // Plumbing, which no setting of the user's restyles and which runs no external differ.
  private command(options: string[]): string[] {
    return [
      "-c",
      "core.quotePath=false",
      "diff-tree",
      "-r",
      "--find-renames",
      ...options,
      ...this.range,
      "--",
    ];
  }
}

function filesIn(numstat: string): ChangedFile[] {
  const entries = numstat.matchAll(/([\d-]+)\t([\d-]+)\t(?:\0([^\0]+)\0)?([^\0]+)\0/g);
  const lines = (count = "-"): number | null => (count === "-" ? null : Number(count));
  return [...entries].map(([, added, deleted, from, file = ""]) => ({
    path: file,
    renamed_from: from ?? null,
    added: lines(added),
    deleted: lines(deleted),
  }));
}

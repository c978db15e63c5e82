import fs from "node:fs/promises";
import { settle } from "@warden/async";
import { type Git, run } from "../command/git.ts";
import type { Remote } from "../remote/remote.ts";
import { requireCommonDir } from "./find.ts";

/** A repository on the host that a workspace, or a submodule in one, is made from and saved into. */
export interface Source {
  git: Git;
  /** Has its objects and branches. */
  commonDir: string;
  /** Differs from `commonDir` in a linked worktree. */
  gitDir: string;
  /** Null if it is bare. */
  checkout: string | null;
  objectFormat: string;
  findRemote(): Promise<Remote | null>;
}

export async function openSource(git: Git, findRemote: Source["findRemote"]): Promise<Source> {
  const questions = ["--is-inside-work-tree", "--show-object-format", "--absolute-git-dir"];
  const [commonDir, answers] = await settle([
    requireCommonDir(git.dir, git),
    run(git, ["rev-parse", ...questions]),
  ]);
  const [hasCheckout, objectFormat = "", ...gitDir] = answers.split("\n");
  const checkout = hasCheckout === "true" ? await fs.realpath(git.dir) : null;
  let remote: Promise<Remote | null> | undefined;
  return {
    git,
    commonDir,
    gitDir: gitDir.join("\n"),
    checkout,
    objectFormat,
    findRemote: () => (remote ??= findRemote()),
  };
}

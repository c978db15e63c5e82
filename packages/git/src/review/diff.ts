import { createReadStream } from "node:fs";
import fs from "node:fs/promises";
import path from "node:path";
import { makeScratch } from "@warden/files";
import { type ChangedFile, WardenError } from "@warden/protocol";
import { type Git, pin, run } from "../command/git.ts";
import { findCommit } from "../repository/commits.ts";
import { isPartial } from "../workspace/partial.ts";
import { commonDirOf, registrationOf } from "../workspace/registration.ts";
import { type Range, snapshot } from "./snapshot.ts";

export type DiffFormat = "patch" | "binary" | "stat";

const FORMATS: Record<DiffFormat, string[]> = {
  patch: ["--patch", "--submodule=diff"],
  binary: ["--patch", "--binary"],
  stat: ["--stat=100", "--stat-graph-width=30"],
};

/** The changes from a base. It holds temporary files until it is closed. */
export class Diff {
  constructor(
    private readonly git: Git,
    private readonly range: Range,
    private readonly scratch: string,
  ) {}

  static async ofCommit(git: Git, base: string, head: string): Promise<Diff> {
    if ((await findCommit(git, head)) === null) {
      throw new WardenError(
        "not_found",
        `${git.dir} no longer has the commit ${head}`,
        "fetch it from wherever it was pushed or merged",
      );
    }
    return new Diff(git, [base, head], await makeScratch("git"));
  }

  /** With the files of the workspace at `git.dir` as they are now. Null if it is half made, half removed or gone. */
  static async ofWorkspace(git: Git, base: string, leftOut: string[]): Promise<Diff | null> {
    const wholeRegistration = async (): Promise<string | null> =>
      (await isPartial(git.dir)) ? null : registrationOf(git.dir);
    for (let triesLeft = 2; ; triesLeft--) {
      const registration = await wholeRegistration();
      if (registration === null) return null;
      const scratch = await makeScratch("git");
      try {
        const aside = await withOwnObjects(git, registration, scratch);
        const range = await snapshot(aside, base, leftOut, scratch);
        // It may be removed while the diff is read, so the rest needs only the repository.
        const commonDir = commonDirOf(registration);
        const { GIT_WORK_TREE: _workTree, ...pinned } = { ...aside.pinned, GIT_DIR: commonDir } as Record<
          string,
          string
        >;
        if (await wholeRegistration()) return new Diff({ ...git, dir: commonDir, pinned }, range, scratch);
      } catch (error) {
        // A file can vanish between being listed and being read.
        if (triesLeft <= 0) {
          await fs.rm(scratch, { recursive: true, force: true });
          throw error;
        }
      }
      await fs.rm(scratch, { recursive: true, force: true });
    }
  }

  async files(): Promise<ChangedFile[]> {
    const listing = await run(this.git, this.command(["--numstat", "-z"]));
    const entries = listing.matchAll(/([\d-]+)\t([\d-]+)\t(?:\0([^\0]+)\0)?([^\0]+)\0/g);
    const lines = (count = "-"): number | null => (count === "-" ? null : Number(count));
    return [...entries].map(([, added, deleted, from, file = ""]) => ({
      path: file,
      renamed_from: from ?? null,
      added: lines(added),
      deleted: lines(deleted),
    }));
  }

  /** Exact bytes, by way of a file, since a diff can be larger than memory. */
  async text(format: DiffFormat): Promise<AsyncIterable<Buffer>> {
    const file = path.join(this.scratch, format);
    await run(this.git, this.command([...FORMATS[format], `--output=${file}`]));
    return createReadStream(file, { fd: await fs.open(file) });
  }

  /** What `text` has given can still be read. */
  close(): Promise<void> {
    return fs.rm(this.scratch, { recursive: true, force: true });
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

/** Looking must leave nothing in the repository. */
async function withOwnObjects(git: Git, registration: string, scratch: string): Promise<Git> {
  const objects = path.join(scratch, "objects");
  await fs.mkdir(path.join(objects, "info"), { recursive: true });
  await fs.writeFile(
    path.join(objects, "info", "alternates"),
    `${path.join(commonDirOf(registration), "objects")}\n`,
  );
  return pin(git, { GIT_DIR: registration, GIT_WORK_TREE: git.dir, GIT_OBJECT_DIRECTORY: objects });
}

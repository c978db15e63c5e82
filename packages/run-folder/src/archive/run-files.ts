import fs from "node:fs";
import path from "node:path";
import { errnoOf } from "@warden/base";
import { tailOffset } from "../output.ts";
import { type RunFolder, runFolder } from "../paths.ts";
import { bundleOf, type Tiers } from "./bundles.ts";
import { plainSource, readRange } from "./byte-source.ts";
import { folderMembers, PLAIN_FILE_ONLY } from "./folder-members.ts";
import { streamedTailOffset } from "./streamed-tail.ts";
import { type Member, readTar } from "./tar.ts";

/** Reads a run's files from whichever tier has them. A file is named by its path in `folder`, archived or not. */
export class RunFiles {
  readonly folder: RunFolder;
  private readonly bundles: string[];

  constructor(
    private readonly tiers: Tiers,
    run: { id: string; ended_at: string | null },
  ) {
    this.folder = runFolder(tiers.runs, run.id);
    const bundle = run.ended_at === null ? null : bundleOf(tiers, run.ended_at.slice(0, 10));
    // In the order in which files move, so that one that moves during a search is found.
    this.bundles = bundle ? [bundle.plain, bundle.compressed] : [];
  }

  async has(file: string): Promise<boolean> {
    for await (const _found of this.find(file)) return true;
    return false;
  }

  /**
   * The bytes from `start` to what is now its end. A file that no tier has gives none: see `has`.
   * A caller that is done with each chunk before the next can lend a buffer, and so make no garbage.
   */
  async *read(file: string, start = 0, reused?: Buffer): AsyncGenerator<Buffer> {
    for await (const read of this.find(file, reused)) return yield* read(start);
  }

  /** The plain files below one of its folders, named from there. No link is followed. */
  async *under(folder: string): AsyncGenerator<{ name: string; read: Member["read"] }> {
    const { runs } = this.tiers;
    const prefix = path.relative(runs, folder);
    const tiers = fs.existsSync(folder)
      ? [await folderMembers(runs, prefix)]
      : this.bundles.map((bundle) => readTar(bundle));
    for (const members of tiers) {
      for await (const { header, read } of members) {
        if (header.type === "File" && header.path.startsWith(`${prefix}/`))
          yield { name: header.path.slice(prefix.length + 1), read };
      }
    }
  }

  /** Where the last `count` lines of the output begin. */
  tailOffset(count: number, file = this.folder.output): Promise<number> {
    const folder = { ...this.folder, output: file };
    if (fs.existsSync(folder.output)) return tailOffset(folder, count);
    return streamedTailOffset((start) => this.read(folder.output, start), count);
  }

  /** A generator, so that whatever it has opened is closed when the caller leaves it. */
  private async *find(file: string, reused?: Buffer): AsyncGenerator<Member["read"]> {
    const handle = await fs.promises.open(file, PLAIN_FILE_ONLY).catch((error: unknown) => {
      if (errnoOf(error) !== "ENOENT") throw error;
    });
    try {
      const stats = await handle?.stat();
      if (handle && stats?.isFile())
        yield (start = 0) => readRange(plainSource(handle, reused), start, stats.size);
    } finally {
      await handle?.close();
    }
    const wanted = path.relative(this.tiers.runs, file);
    for (const bundle of this.bundles) {
      for await (const { header, read } of readTar(bundle))
        if (header.path === wanted && header.type === "File") yield read;
    }
  }
}

import { existsSync, linkSync, renameSync } from "node:fs";
import fs from "node:fs/promises";
import path from "node:path";
import { inTurns } from "@warden/async";
import { parseJson } from "@warden/base";
import {
  PRIVATE_FILE,
  PRIVATE_FOLDER,
  readIfPresent,
  removeIfPresent,
  replaceFile,
  syncPath,
} from "@warden/files";
import type { Environment } from "@warden/protocol";
import type { Secret } from "@warden/secrets";

export interface Environments {
  /** The run's own; or if it is sandboxed, its caller's, with which the host works for it. */
  env: Environment;
  /** Of a sandboxed run: what `--env` and its agent add, which nothing on the host may get. */
  given?: Environment;
  /** Of a local run whose agent has variables: `env` as it would be without those, for a later run of another agent. */
  withoutAgent?: Environment;
}

const GIVEN = ".given";
const WITHOUT_AGENT = ".without-agent";
const SUFFIXES = ["", GIVEN, WITHOUT_AGENT];
const SECRETS = ".secrets";
const FALLBACK = ".fallback-";

/** The environments of open runs. They hold secrets, so they stay out of the store, and go when a run closes. */
export class SavedEnvironments {
  constructor(private readonly dir: string) {}

  /** On disk when it resolves. Runs with one environment share a file by hard links, so a batch needs two syncs. */
  async save(runs: ({ id: string; fallbacks?: Environments[] } & Environments)[]): Promise<void> {
    await fs.mkdir(this.dir, { recursive: true, mode: PRIVATE_FOLDER });
    const written = new Map<string, string>();
    const ofFallbacks = runs.flatMap(({ id, fallbacks = [] }) =>
      fallbacks.map((fallback, index) => ({ ...fallback, id: id + FALLBACK + index })),
    );
    const files = [...runs, ...ofFallbacks].flatMap(({ id, env, given, withoutAgent }) => [
      { id, env },
      ...(given ? [{ id: id + GIVEN, env: given }] : []),
      ...(withoutAgent ? [{ id: id + WITHOUT_AGENT, env: withoutAgent }] : []),
    ]);
    for await (const { id, env } of inTurns(files)) {
      const content = JSON.stringify(env);
      const twin = written.get(content);
      if (twin && tryLink(twin, this.fileOf(id))) continue;
      await fs.writeFile(this.fileOf(id), content, { mode: PRIVATE_FILE, flag: "wx", flush: true });
      written.set(content, this.fileOf(id));
    }
    await syncPath(this.dir);
  }

  read(id: string): Environment | null {
    return (parseJson(readIfPresent(this.fileOf(id)) ?? "") as Environment | undefined) ?? null;
  }

  readGiven(id: string): Environment | null {
    return this.read(id + GIVEN);
  }

  /** Null if its file is lost. */
  readAll(id: string): Environments | null {
    const env = this.read(id);
    return (
      env && {
        env,
        given: this.readGiven(id) ?? undefined,
        withoutAgent: this.read(id + WITHOUT_AGENT) ?? undefined,
      }
    );
  }

  /** Keeps the secrets that an attempt starts with. It is not synced, since after a power cut the next attempt saves them again. */
  saveSecrets(id: string, secrets: Secret[]): void {
    replaceFile(this.fileOf(id + SECRETS), JSON.stringify(secrets));
  }

  readSecrets(id: string): Secret[] {
    return (parseJson(readIfPresent(this.fileOf(id + SECRETS)) ?? "") as Secret[] | undefined) ?? [];
  }

  /** Makes a fallback's variables the run's own. It can be repeated, so the record alone settles which agent has the run. */
  switchToFallback(id: string, index: number): void {
    // `withoutAgent` is the same for every agent, so the run's own may stay if the fallback has none.
    for (const suffix of SUFFIXES) {
      const file = this.fileOf(id + FALLBACK + index + suffix);
      if (existsSync(file)) renameSync(file, this.fileOf(id + suffix));
    }
  }

  /** `fallbacks` is how many the run was saved with. */
  remove(id: string, fallbacks = 0): void {
    const owners = [id, ...Array.from({ length: fallbacks }, (_, index) => id + FALLBACK + index)];
    for (const name of [...owners.flatMap((owner) => SUFFIXES.map((suffix) => owner + suffix)), id + SECRETS])
      removeIfPresent(this.fileOf(name));
  }

  /** For start-up: a daemon that died during a dispatch leaves the files of runs that never came to be. */
  async removeAllBut(isOpen: (id: string) => boolean): Promise<void> {
    await fs.mkdir(this.dir, { recursive: true, mode: PRIVATE_FOLDER });
    for (const name of await fs.readdir(this.dir))
      if (!isOpen(name.replace(/\..*/, ""))) removeIfPresent(this.fileOf(name));
  }

  private fileOf(id: string): string {
    return path.join(this.dir, id);
  }
}

// Some filesystems have no hard links, and a copy does as well.
function tryLink(file: string, link: string): boolean {
  try {
    linkSync(file, link);
    return true;
  } catch {
    return false;
  }
}

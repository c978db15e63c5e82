import fs from "node:fs/promises";
import path from "node:path";
import type { Environment } from "@warden/protocol";
import { PRIVATE_FILE, PRIVATE_FOLDER, parseJson, readIfPresent, syncPath } from "@warden/run-folder";

/** The environments of open runs. They hold secrets, so they stay out of the store, and go when a run closes. */
export class SavedEnvironments {
  constructor(private readonly dir: string) {}

  /** On disk when it resolves. Runs with one environment share a file by hard links, so a batch needs two syncs. */
  async save(runs: { id: string; env: Environment }[]): Promise<void> {
    await fs.mkdir(this.dir, { recursive: true, mode: PRIVATE_FOLDER });
    const written = new Map<string, string>();
    for (const { id, env } of runs) {
      const content = JSON.stringify(env);
      const twin = written.get(content);
      if (twin && (await succeeds(fs.link(twin, this.fileOf(id))))) continue;
      await fs.writeFile(this.fileOf(id), content, { mode: PRIVATE_FILE, flag: "wx", flush: true });
      written.set(content, this.fileOf(id));
    }
    await syncPath(this.dir);
  }

  read(id: string): Environment | null {
    return (parseJson(readIfPresent(this.fileOf(id)) ?? "") as Environment | undefined) ?? null;
  }

  async remove(id: string): Promise<void> {
    await fs.rm(this.fileOf(id), { force: true });
  }

  /** For start-up: a daemon that died during a dispatch leaves the files of runs that never came to be. */
  async removeAllBut(isOpen: (id: string) => boolean): Promise<void> {
    await fs.mkdir(this.dir, { recursive: true, mode: PRIVATE_FOLDER });
    for (const id of await fs.readdir(this.dir)) if (!isOpen(id)) await this.remove(id);
  }

  private fileOf(id: string): string {
    return path.join(this.dir, id);
  }
}

// Some filesystems have no hard links, and a copy does as well.
function succeeds(step: Promise<void>): Promise<boolean> {
  return step.then(
    () => true,
    () => false,
  );
}

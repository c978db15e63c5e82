import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import type { Scratch } from "./scratch.ts";

// From the bundle, in tooling/bench/dist.
const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const LAUNCHER = path.join(ROOT, "apps/cli/bin/warden.js");

/** The built product, with a data directory of its own. */
export class Warden {
  readonly dataDir: string;

  constructor(
    private readonly scratch: Scratch,
    settings: object = {},
  ) {
    this.dataDir = fs.mkdtempSync(path.join(scratch.dir, "data-"));
    const config = JSON.stringify({ addr: "127.0.0.1:0", autostart: false, ...settings });
    fs.writeFileSync(path.join(this.dataDir, "config.yaml"), config, { mode: 0o600 });
    scratch.atEnd(async () => {
      await this.run("cancel", "--all").catch(() => {});
      await this.run("daemon", "stop");
    });
  }

  static async start(scratch: Scratch, settings: object = {}): Promise<Warden> {
    const warden = new Warden(scratch, settings);
    await warden.run("daemon", "start");
    return warden;
  }

  argv(...args: string[]): string[] {
    return [process.execPath, LAUNCHER, "--data-dir", this.dataDir, ...args];
  }

  run(...args: string[]): Promise<string> {
    return this.scratch.run(this.argv(...args));
  }

  async json<Reply>(...args: string[]): Promise<Reply> {
    return JSON.parse(await this.run(...args, "--json"));
  }

  async pid(): Promise<number> {
    return (await this.json<{ pid: number }>("daemon", "status")).pid;
  }

  /** For `run --batch`. */
  batchOf(count: number, command: string[]): string {
    return this.scratch.write("batch.jsonl", `${JSON.stringify({ command })}\n`.repeat(count));
  }
}

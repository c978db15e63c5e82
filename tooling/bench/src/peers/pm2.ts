import fs from "node:fs";
import path from "node:path";
import { millisecondsOf, until } from "../measure.ts";
import type { Scratch } from "../scratch.ts";
import { PROGRAMS } from "./programs.ts";

// pm2 has two update checks: one on its first run, and one at intervals.
const OFFLINE = { PM2_DISCRETE_MODE: "true", PM2_DISABLE_VERSION_CHECK: "true", PM2_NO_INTERACTION: "true" };
const TRUE = { script: "/usr/bin/true", interpreter: "none", autorestart: false };

export class Pm2 {
  private readonly home: string;
  private started = 0;

  private constructor(private readonly scratch: Scratch) {
    this.home = path.join(scratch.dir, "pm2");
  }

  static async start(scratch: Scratch): Promise<Pm2> {
    const pm2 = new Pm2(scratch);
    await pm2.run("ping");
    const pid = Number(fs.readFileSync(path.join(pm2.home, "pm2.pid"), "utf8"));
    // `pm2 kill` first deletes each job, which takes longer than running them did.
    scratch.atEnd(() => process.kill(pid, "SIGKILL"));
    return pm2;
  }

  run(...args: string[]): Promise<string> {
    return this.scratch.run([process.execPath, PROGRAMS.pm2, ...args], { ...OFFLINE, PM2_HOME: this.home });
  }

  /** It has no queue and no slots, and no way to wait: its log says when each job has ended. */
  timeBatch(count: number): Promise<number> {
    const apps = Array.from({ length: count }, () => ({ ...TRUE, name: `job-${this.started++}` }));
    const file = this.scratch.write("apps.json", JSON.stringify({ apps }));
    return millisecondsOf(async () => {
      await this.run("start", "--silent", file);
      await until("pm2's jobs", async () => this.countSuccesses() === this.started, 2);
    });
  }

  private countSuccesses(): number {
    return fs.readFileSync(path.join(this.home, "pm2.log"), "utf8").split("exited with code [0]").length - 1;
  }
}

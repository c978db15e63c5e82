import path from "node:path";
import { millisecondsOf, until } from "../measure.ts";
import type { Env, Scratch } from "../scratch.ts";
import { PROGRAMS } from "./programs.ts";

export class TaskSpooler {
  private readonly env: Env;

  private constructor(
    private readonly scratch: Scratch,
    slots: number,
  ) {
    this.env = {
      TS_SOCKET: path.join(scratch.dir, "tsp.sock"),
      TS_SLOTS: String(slots),
      TS_MAXFINISHED: "20000",
    };
  }

  static async start(scratch: Scratch, slots: number): Promise<TaskSpooler> {
    const spooler = new TaskSpooler(scratch, slots);
    await spooler.run("-l");
    scratch.atEnd(() => spooler.run("-K"));
    return spooler;
  }

  run(...args: string[]): Promise<string> {
    return this.scratch.run([PROGRAMS.tsp, ...args], this.env);
  }

  /** It has no batch, so a shell calls it once for each job. */
  timeBatch(count: number): Promise<number> {
    const loop = `for job in $(seq ${count}); do "$0" true >/dev/null || exit; done`;
    return millisecondsOf(async () => {
      await this.scratch.run(["/bin/sh", "-c", loop, PROGRAMS.tsp], this.env);
      await until("task-spooler's jobs", async () => !/ (queued|running) /.test(await this.run("-l")));
    });
  }
}

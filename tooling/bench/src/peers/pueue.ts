import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { until } from "../measure.ts";
import type { Scratch } from "../scratch.ts";
import { PROGRAMS } from "./programs.ts";

interface Task {
  status: { Done?: { end: string; result: unknown } };
}

const LOOK_EVERY_MS = 1000;

export class Pueue {
  private readonly config: string;

  private constructor(private readonly scratch: Scratch) {
    const home = path.join(scratch.dir, "pueue");
    const shared = { pueue_directory: home, runtime_directory: home, unix_socket_path: `${home}/socket` };
    this.config = scratch.write("pueue.yml", JSON.stringify({ shared }));
  }

  static async start(scratch: Scratch, slots: number): Promise<Pueue> {
    const pueue = new Pueue(scratch);
    const daemon = spawn(PROGRAMS.pueued, ["--config", pueue.config], { env: scratch.env, stdio: "ignore" });
    const ended = once(daemon, "exit");
    scratch.atEnd(() => daemon.kill("SIGKILL") && ended);
    await until("pueued", () =>
      pueue.run("parallel", String(slots)).then(
        () => true,
        () => false,
      ),
    );
    return pueue;
  }

  run(...args: string[]): Promise<string> {
    return this.scratch.run([PROGRAMS.pueue, "--config", this.config, ...args]);
  }

  /** Its quickest way: the jobs are stashed beforehand, off the clock, and released by one call. */
  async timeBatch(count: number): Promise<number> {
    for (let made = 0; made < count; made++) await this.run("add", "--stashed", "true");
    return this.timeToLastEnd(() => this.run("enqueue", "--all"));
  }

  timeOne(): Promise<number> {
    return this.timeToLastEnd(() => this.run("add", "true"));
  }

  // By pueue's own clock, since `pueue wait` looks only every two seconds.
  private async timeToLastEnd(submit: () => Promise<unknown>): Promise<number> {
    const start = Date.now();
    await submit();
    let tasks: Task[] = [];
    const areDone = async (): Promise<boolean> => {
      tasks = Object.values(JSON.parse(await this.run("status", "--json")).tasks);
      return tasks.every(({ status }) => status.Done);
    };
    await until("pueue's jobs", areDone, LOOK_EVERY_MS);
    if (tasks.some(({ status }) => status.Done?.result !== "Success")) throw new Error("a pueue job failed");
    return Math.max(...tasks.map(({ status }) => Date.parse(status.Done?.end ?? ""))) - start;
  }
}

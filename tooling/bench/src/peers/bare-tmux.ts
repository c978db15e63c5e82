import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { markFor, shellQuote, systemTable } from "@warden/processes";
import { attemptFolder, runFolder, type Task, writeLaunchFiles } from "@warden/run-folder";
import { millisecondsOf } from "../measure.ts";
import type { Scratch } from "../scratch.ts";

/** Writes one job's files. Gives the script for its pane, and the file that will hold its exit status. */
type Wrapper = (scratch: Scratch, job: string) => { script: string; exit: string };

const table = systemTable();

/** warden's own launch script. */
export const sameWrapper: Wrapper = ({ dir, env }, job) => {
  const attempt = attemptFolder(runFolder(dir, job), 1);
  const task: Task = {
    mark: markFor(dir, job),
    cwd: dir,
    umask: 0o22,
    limits: { timeoutMs: null, maxUsd: null, ceiling: null },
    output: { maxBytes: 4 * 1024 ** 3, diskFullMs: 300_000 },
    spentUsd: 0,
    interactive: false,
    work: { kind: "command", argv: ["true"] },
  };
  fs.mkdirSync(attempt.dir, { recursive: true });
  writeLaunchFiles(attempt, { task, env, runner: [], inherited: [] }, table);
  return attempt;
};

/** Only a claim, a log and an exit status. */
export const leastWrapper: Wrapper = (scratch, job) => {
  const dir = path.join(scratch.dir, job);
  fs.mkdirSync(dir);
  const lines = [
    `cd ${shellQuote(dir)}; trap : HUP INT TERM`,
    "set -C; echo $$ >claim || exit 0",
    "/usr/bin/true </dev/null >>log 2>&1",
    "echo $? >exit",
  ];
  return { script: scratch.write(`${job}/launch.sh`, lines.join("\n")), exit: `${dir}/exit` };
};

/** The floor: one control client and a count of slots. Nothing is recorded, synced or checked. */
export async function timeBareTmux(
  scratch: Scratch,
  wrapper: Wrapper,
  { count, slots }: { count: number; slots: number },
): Promise<number> {
  const tmux = ["-u", "-S", path.join(scratch.dir, "tmux.sock")];
  const config = scratch.write("tmux.conf", "set -g status off\nset -gw automatic-rename off\n");
  await scratch.run(["tmux", ...tmux, "-f", config, "new-session", "-d", "-s", "sentinel", "cat"]);
  scratch.atEnd(() => scratch.run(["tmux", ...tmux, "kill-server"]));
  const client = spawn("tmux", [...tmux, "-C", "attach", "-t", "=sentinel", "-f", "no-output"], {
    env: scratch.env,
    stdio: ["pipe", "ignore", "inherit"],
  });

  let launched = 0;
  async function fillOneSlot(): Promise<void> {
    while (launched < count) {
      const job = `job-${launched++}`;
      const { script, exit } = wrapper(scratch, job);
      const ended = appearanceOf(exit);
      client.stdin.write(`new-session -d -s ${job} -- /bin/sh ${shellQuote(script)}\n`);
      await ended;
    }
  }
  const lost = once(client, "exit").then(() => Promise.reject(new Error("tmux's control client ended")));
  return millisecondsOf(() => Promise.race([Promise.all(Array.from({ length: slots }, fillOneSlot)), lost]));
}

function appearanceOf(file: string): Promise<void> {
  return new Promise((resolve) => {
    const watcher = fs.watch(path.dirname(file), (_kind, name) => {
      if (name !== path.basename(file)) return;
      watcher.close();
      resolve();
    });
  });
}

import type { ChildProcess } from "node:child_process";
import { commandLine } from "./command-line.ts";
import { type Reply, ReplyParser } from "./reply-parser.ts";
import { spawnClean } from "./spawn-clean.ts";
import { tmuxError } from "./tmux-error.ts";

interface Waiter {
  resolve(reply: Reply): void;
  reject(error: Error): void;
}

/** One long-lived `tmux -C`. Replies come in the order of the commands. Deadlines are the caller's. */
export class ControlClient {
  /** The reply to the command in `args`. */
  readonly attached: Promise<Reply>;
  private readonly child: ChildProcess;
  private readonly waiters: Waiter[] = [];
  private failure: Error | null = null;
  private complaint = "";

  constructor(binary: string, args: string[], env: NodeJS.ProcessEnv) {
    this.attached = this.nextReply();
    this.child = spawnClean(binary, args, env, ["pipe", "pipe", "pipe"]);
    const parser = new ReplyParser();
    this.child.stdout?.setEncoding("utf8").on("data", (chunk: string) => {
      for (const reply of parser.push(chunk)) this.waiters.shift()?.resolve(reply);
    });
    this.child.stderr?.on("data", (chunk) => {
      this.complaint = `${this.complaint}${chunk}`.slice(0, 500);
    });
    // The exit that follows a broken pipe is what gets reported.
    this.child.stdin?.on("error", () => {});
    this.child.on("error", (error) => this.end(error.message));
    // Not `close`: a stopped server keeps the client's pipes open.
    this.child.on("exit", () =>
      setImmediate(() => this.end(this.complaint.trim() || "the connection closed")),
    );
  }

  get isOpen(): boolean {
    return this.failure === null;
  }

  send(words: string[]): Promise<Reply> {
    if (this.failure) return Promise.reject(this.failure);
    this.child.stdin?.write(commandLine(words));
    return this.nextReply();
  }

  end(why: string): void {
    this.failure ??= tmuxError(`tmux: ${why}`);
    this.child.kill("SIGKILL");
    for (const stream of [this.child.stdin, this.child.stdout, this.child.stderr]) stream?.destroy();
    for (const waiter of this.waiters.splice(0)) waiter.reject(this.failure);
  }

  private nextReply(): Promise<Reply> {
    return new Promise((resolve, reject) => this.waiters.push({ resolve, reject }));
  }
}

import fs from "node:fs";
import path from "node:path";
import { type TmuxOptions, tmuxEnvironment } from "./options.ts";
import { runOnce } from "./run-once.ts";

const DO_NOTHING = `
int utempter_add_record(int terminal, const char *host) { return 0; }
int utempter_remove_record(int terminal) { return 0; }
`;
const COMPILE = ["-shared", "-fPIC", "-nostdlib", "-pipe", "-x", "c", "-", "-o"];
// The loader would split the path at these, or expand them.
const UNFIT_FOR_PRELOAD = /[\s:$]/;
// The server's start must still fit in the same deadline.
const SHARE_OF_DEADLINE = 0.25;

/**
 * Most distributions link tmux to libutempter, so each pane is entered in `who` and wtmp as a login, and the server waits
 * for a helper program at each pane's start and end. tmux has no option against it, so `start` is given a library to
 * preload in its place, or "" if none is needed or none can be built.
 */
export async function withoutLoginRecords<Result>(
  options: TmuxOptions,
  binary: string,
  start: (preload: string) => Promise<Result>,
): Promise<Result> {
  const library = path.join(options.dataDir.sockets, "no-logins.so");
  if (options.loginRecords || UNFIT_FOR_PRELOAD.test(library) || !keepsLoginRecords(binary)) return start("");
  try {
    return await start((await build(options, library)) ? library : "");
  } finally {
    fs.rmSync(library, { force: true });
  }
}

function keepsLoginRecords(binary: string): boolean {
  try {
    return fs.readFileSync(binary).includes("libutempter.so");
  } catch {
    // A program can be allowed to run, and not to be read.
    return false;
  }
}

function build(options: TmuxOptions, library: string): Promise<boolean> {
  const deadlineMs = options.timeoutMs * SHARE_OF_DEADLINE;
  return runOnce(["cc", ...COMPILE, library], tmuxEnvironment(options), deadlineMs, DO_NOTHING).then(
    ({ ok }) => ok,
    () => false,
  );
}

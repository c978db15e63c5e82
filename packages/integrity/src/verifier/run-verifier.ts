import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { parseJson, WardenError } from "@warden/base";
import type { OnProgress } from "../progress.ts";
import type { Job, Message, Verdict } from "./job.ts";

interface Options {
  verifier: string[];
  onProgress?: OnProgress;
  signal?: AbortSignal;
}

const CRASHES = ["SIGABRT", "SIGSEGV", "SIGBUS", "SIGFPE", "SIGILL", "SIGTRAP"];
const SILENCE_LIMIT_MS = 300_000;

/** A damaged index can abort or hang LevelDB. That ends one child, and the next leaves that index closed. */
export async function runVerifier(job: Job, options: Options): Promise<Verdict[]> {
  const outcome = await runChild(job, options);
  if (typeof outcome !== "string") return outcome;
  return runVerifier({ ...job, unreadable: [...job.unreadable, outcome] }, options);
}

/** The verdicts, or the name of the collection whose index was fatal. */
async function runChild(job: Job, { verifier, onProgress, signal }: Options): Promise<Verdict[] | string> {
  signal?.throwIfAborted();
  const [program = process.execPath, ...args] = verifier;
  // The certificates would triple Node's start-up time, and the child makes no connection.
  const child = spawn(program, args, { env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined } });
  const ended = once(child, "close");
  ended.catch(() => {});
  let stderr = "";
  let hung = false;
  const kill = (): boolean => child.kill("SIGKILL");
  const watchdog = setTimeout(() => {
    hung = kill();
  }, SILENCE_LIMIT_MS);
  signal?.addEventListener("abort", kill);
  child.stderr.on("data", (chunk) => {
    stderr = (stderr + chunk).slice(0, 8000);
  });
  // A child that dies before it reads is reported by its exit.
  child.stdin.on("error", () => {}).end(JSON.stringify(job));

  let opened: string | null = null;
  try {
    for await (const text of createInterface({ input: child.stdout })) {
      watchdog.refresh();
      // A child that is killed may leave half a line.
      const message = parseJson(text) as Message | undefined;
      if (!message) continue;
      if ("verdicts" in message) return message.verdicts;
      if ("error" in message) throw WardenError.fromBody(message.error);
      if ("opened" in message) opened = message.opened;
      else onProgress?.(message.progress);
    }
    const [code, killedBy] = await ended;
    signal?.throwIfAborted();
    const crashed = CRASHES.includes(killedBy) && !stderr.includes("heap out of memory");
    if (opened && (crashed || hung)) return opened;
    throw new WardenError(
      "store_unavailable",
      `the store could not be verified: the verifier ended with ${killedBy ?? `code ${code}`}. ${stderr.trim()}`,
      "try again; if it repeats, check the machine's free memory, or reinstall warden",
    );
  } finally {
    clearTimeout(watchdog);
    signal?.removeEventListener("abort", kill);
    kill();
    child.stdout.resume();
    await ended.catch(() => {});
  }
}

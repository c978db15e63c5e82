import { execFile } from "node:child_process";
import type { KeyCommand } from "./model-route.ts";

const DEADLINE_MS = 60_000;
const printed = new WeakMap<KeyCommand, { key: Promise<string>; until: number }>();

/** Runs the user's command on the host, unless what it last printed is still good. */
export async function runKeyCommand(source: KeyCommand, rejected: string | null): Promise<string> {
  const last = printed.get(source);
  const key = last && last.until > Date.now() ? await last.key : rejected;
  if (key !== null && key !== rejected) return key;
  const next = { key: run(source), until: Date.now() + source.keptMs };
  printed.set(source, next);
  next.key.catch(() => printed.delete(source));
  return next.key;
}

function run({ command, cwd, env }: KeyCommand): Promise<string> {
  return new Promise((resolve, reject) => {
    const options = { cwd, env, timeout: DEADLINE_MS, killSignal: "SIGKILL" } as const;
    const child = execFile("/bin/sh", ["-c", command], options, (error, stdout) => {
      if (!error && stdout.trim() !== "") return resolve(stdout.trim());
      // The command and what it wrote may both hold the key.
      const what = error ? `ended with ${error.code ?? error.signal}` : "printed nothing";
      reject(new Error(`the command that gives the key ${what} on the host`));
    });
    child.stdin?.end();
  });
}

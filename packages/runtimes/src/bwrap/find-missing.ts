import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable, Writable } from "node:stream";
import { abridge, plainLine } from "@warden/base";

const OPTIONS_FD = 3;
const PATIENCE_MS = 10_000;
const MAX_STDERR = 16_384;
const MAX_CAUSE = 300;
const CANNOT_EXECUTE = [126, 127];
const MISSING = /: not found|no such file|cannot find module|can(no|')t open/i;

/**
 * Runs a command in a sandbox, and gives its complaint if it failed for want of a file. Any other failure, or a long
 * wait, proves nothing, since the real run has a network and a login.
 */
export async function findMissing(bwrap: string, options: string[], argv: string[]): Promise<string | null> {
  const child = spawn(bwrap, ["--args", String(OPTIONS_FD), "--new-session", "--", ...argv], {
    env: {},
    cwd: "/",
    stdio: ["ignore", "ignore", "pipe", "pipe"],
    timeout: PATIENCE_MS,
    killSignal: "SIGKILL",
  });
  // If bwrap exits before it has read them, its exit code tells why.
  (child.stdio[OPTIONS_FD] as Writable)
    .on("error", () => {})
    .end(options.map((each) => `${each}\0`).join(""));
  let said = "";
  (child.stderr as Readable).setEncoding("utf8").on("data", (text: string) => {
    said = (said + text).slice(0, MAX_STDERR);
  });
  const [code] = await once(child, "close");
  if (code === 0 || code === null) return null;
  const complaint = said.split("\n").find((line) => MISSING.test(line));
  if (complaint !== undefined) return abridge(plainLine(complaint).trim(), MAX_CAUSE);
  return CANNOT_EXECUTE.includes(code) ? `it exited with code ${code}` : null;
}

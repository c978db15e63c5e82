import { formatDuration } from "@warden/base";
import { spawnClean } from "./spawn-clean.ts";
import { tmuxError } from "./tmux-error.ts";

export interface Finished {
  ok: boolean;
  output: string;
}

// After its exit, a child's pipes may stay open in a server that it left behind.
const PIPE_LINGER_MS = 200;

export function runOnce(
  [program, ...args]: [string, ...string[]],
  env: NodeJS.ProcessEnv,
  deadlineMs: number,
  input?: string,
): Promise<Finished> {
  return new Promise((resolve, reject) => {
    const child = spawnClean(program, args, env, [input === undefined ? "ignore" : "pipe", "pipe", "pipe"]);
    child.stdin?.on("error", () => {}).end(input);
    let output = "";
    for (const stream of [child.stdout, child.stderr])
      stream?.setEncoding("utf8").on("data", (chunk) => (output += chunk));

    let timer = setTimeout(() => {
      // A tmux client that gets SIGTERM exits 0 with no output, which would read as success.
      child.kill("SIGKILL");
      reject(tmuxError(`tmux did not answer in ${formatDuration(deadlineMs)}`));
    }, deadlineMs);

    function finish(): void {
      clearTimeout(timer);
      child.stdout?.destroy();
      child.stderr?.destroy();
      resolve({ ok: child.exitCode === 0, output: output.trim() });
    }

    child.on("error", (error) => {
      output = error.message;
      finish();
    });
    child.on("exit", () => {
      clearTimeout(timer);
      timer = setTimeout(finish, PIPE_LINGER_MS);
    });
    child.on("close", finish);
  });
}

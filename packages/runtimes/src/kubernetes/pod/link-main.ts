import readline from "node:readline";
import { type Calls, podCalls } from "./calls.ts";

// A daemon that is alive asks for news more often than this.
const ABANDONED_MS = 300_000;

serveLink();

/** Runs in the keeper and in the gateway's container, and answers the daemon's calls, a line each. It must import nothing but Node's own modules. */
function serveLink(): void {
  const calls = podCalls();
  const send = (reply: object): boolean => process.stdout.write(`${JSON.stringify(reply)}\n`);
  const abandoned = setTimeout(() => process.exit(), ABANDONED_MS);
  const lines = readline.createInterface(process.stdin);
  lines.on("close", () => process.exit());
  lines.on("line", (line) => {
    abandoned.refresh();
    const { id, name, args }: { id: number; name: keyof Calls; args: unknown[] } = JSON.parse(line);
    (calls[name] as (...args: unknown[]) => Promise<unknown>)(...args).then(
      (result) => send({ id, result }),
      (error: Error) => send({ id, error: error.message }),
    );
  });
  // The greeting: until now, whatever came in might have been taken for a part of this program.
  send({ id: 0 });
}

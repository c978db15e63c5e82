import { spawn } from "node:child_process";
import { abridge, messageOf, plainLine } from "@warden/base";
import { withLink } from "./formats.ts";
import type { Send } from "./send.ts";

const COMPLAINT_LENGTH = 200;

/** The text is one more argument, and the whole notification is on standard input. No shell sees either. */
export function commandTarget([program = "", ...args]: string[], env: NodeJS.ProcessEnv): Send {
  return (given, signal) =>
    new Promise((resolve) => {
      const notification = withLink(given);
      const child = spawn(program, [...args, notification.text], {
        cwd: "/",
        env: { ...env, WARDEN_EVENT: notification.event },
        detached: true,
        stdio: ["pipe", "ignore", "pipe"],
      });
      let complaint = "";
      function killGroup(): void {
        try {
          if (child.pid) process.kill(-child.pid, "SIGKILL");
        } catch {
          // It has just ended.
        }
      }
      function settle(isTaken: boolean, text: string): void {
        signal.removeEventListener("abort", killGroup);
        child.stderr?.destroy();
        resolve({ text, outcome: isTaken ? "taken" : signal.aborted ? "late" : "failed" });
      }
      signal.addEventListener("abort", killGroup);
      child.on("error", (error) => settle(false, `cannot start ${program}: ${messageOf(error)}`));
      // Not `close`, which would wait for whatever the command has left in the background.
      child.on("exit", (code, killer) =>
        setImmediate(() => {
          const words = complaint && `: ${abridge(plainLine(complaint), COMPLAINT_LENGTH)}`;
          settle(code === 0, `${program} ended with ${code ?? killer}${words}`);
        }),
      );
      child.stderr?.on("data", (chunk) => {
        if (complaint.length <= COMPLAINT_LENGTH) complaint += chunk;
      });
      child.stdin?.on("error", () => {}).end(`${JSON.stringify(notification)}\n`);
    });
}

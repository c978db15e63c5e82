import { spawn } from "node:child_process";
import { abridge, messageOf, plainLine } from "@warden/base";
import { outboundFetch } from "@warden/http";
import type { Notification } from "@warden/protocol";

/** Null if the target took it. It is cut short when `signal` aborts. */
export type Send = (notification: Notification, signal: AbortSignal) => Promise<Refusal | null>;

export interface Refusal {
  cause: string;
  /** Another try would get the same answer. */
  isFinal: boolean;
}

const COMPLAINT_LENGTH = 200;

/** The text is one more argument, and the whole notification is on standard input. No shell sees either. */
export function commandTarget([program = "", ...args]: string[], env: NodeJS.ProcessEnv): Send {
  return (notification, signal) =>
    new Promise((resolve) => {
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
      function settle(cause: string | null): void {
        signal.removeEventListener("abort", killGroup);
        child.stderr?.destroy();
        resolve(cause === null ? null : { cause, isFinal: false });
      }
      signal.addEventListener("abort", killGroup);
      child.on("error", (error) => settle(`cannot start ${program}: ${messageOf(error)}`));
      // Not `close`, which would wait for whatever the command has left in the background.
      child.on("exit", (code, killer) =>
        setImmediate(() => {
          const words = complaint && `: ${abridge(plainLine(complaint), COMPLAINT_LENGTH)}`;
          settle(code === 0 ? null : `${program} ended with ${code ?? killer}${words}`);
        }),
      );
      child.stderr?.on("data", (chunk) => {
        if (complaint.length <= COMPLAINT_LENGTH) complaint += chunk;
      });
      child.stdin?.on("error", () => {}).end(`${JSON.stringify(notification)}\n`);
    });
}

/** A webhook's URL is often its secret, so a refusal names only the host. */
export function webhookTarget(address: string): Send {
  const fetch = outboundFetch();
  return async (notification, signal) => {
    const url = new URL(address);
    const headers = new Headers({ "content-type": "application/json", "idempotency-key": notification.id });
    if (url.username || url.password) {
      const login = Buffer.from(decodeURIComponent(`${url.username}:${url.password}`));
      headers.set("authorization", `Basic ${login.toString("base64")}`);
      Object.assign(url, { username: "", password: "" });
    }
    try {
      const request = { method: "POST", headers, body: JSON.stringify(notification), signal };
      const { ok, status, body } = await fetch(url, { ...request, redirect: "manual" });
      await body?.cancel();
      if (ok) return null;
      return {
        cause: `${url.host} answered HTTP ${status}`,
        isFinal: status < 500 && status !== 408 && status !== 429,
      };
    } catch (error) {
      const cause = error instanceof Error && error.cause ? error.cause : error;
      return { cause: `cannot reach ${url.host}: ${messageOf(cause) || "no connection"}`, isFinal: false };
    }
  };
}

import { spawn } from "node:child_process";
import type { Writable } from "node:stream";
import { json, text } from "node:stream/consumers";
import { messageOf } from "@warden/base";
import { shellMark } from "@warden/processes";
import type { Environment } from "@warden/protocol";
import { loadHarness } from "../load-harness.ts";
import type { LoginSource } from "./model-route.ts";

/** In the place of an attempt's folder, it makes the runner's program renew a login. */
export const RENEW = "--renew";

interface RenewalOrder {
  source: LoginSource;
  /** The access token that is to be replaced. If the file has another by then, someone else has renewed it. */
  stale: string;
  outbound: Environment;
}

/**
 * Gives the reason if it failed. The provider's reply has the only next refresh token, so the renewal is a process of its
 * own, outside the run: it lives to save that even if whoever asked for it is killed.
 */
export async function renewApart(order: RenewalOrder): Promise<string> {
  const { renewer } = order.source;
  if (!renewer) return renew(order);
  // A shell gives a background command no standard input but one that it is told to.
  const script = `${shellMark("unlimited")}; "$@" <&3 &`;
  const { stdout, stdio } = spawn("/bin/sh", ["-c", script, "sh", ...renewer], {
    env: {},
    cwd: "/",
    stdio: ["ignore", "pipe", "ignore", "pipe"],
    detached: true,
  }).on("error", () => {});
  (stdio[3] as Writable | null)?.on("error", () => {}).end(JSON.stringify(order));
  return stdout ? text(stdout) : "it could not be started";
}

export async function renewerMain(): Promise<void> {
  const failure = await renew((await json(process.stdin)) as RenewalOrder);
  process.stdout.on("error", () => {}).write(failure);
}

async function renew({ source, stale, outbound }: RenewalOrder): Promise<string> {
  const login = (await loadHarness(source.harness))?.account.login;
  const isStale = (): boolean => login?.read(source)?.value === stale;
  return (await login?.renew(source, { isStale, outbound }).catch(messageOf)) ?? "";
}

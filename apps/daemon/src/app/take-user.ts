import os from "node:os";
import type { Environment } from "@warden/protocol";
import type { DaemonUser } from "../secrets/run-environment.ts";

/**
 * Notes the home, variables and umask that the daemon was started with, and makes its own umask private. The store's URL
 * is taken out of the environment, because it holds a password that no child of the daemon may inherit.
 */
export function takeUser(): { self: DaemonUser; storeUrl: string | undefined } {
  const { WARDEN_STORE_URL: storeUrl, ...env } = process.env as Environment;
  delete process.env.WARDEN_STORE_URL;
  return { self: { home: os.homedir(), env, umask: process.umask(0o077) }, storeUrl };
}

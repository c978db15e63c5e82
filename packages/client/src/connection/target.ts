import { badInput, isLoopback } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { SOCKET_SCHEME } from "@warden/protocol";

export type Target =
  | { kind: "socket"; dataDir: DataDir }
  | { kind: "url"; url: URL; token: string | undefined; socketPath?: string };

/** The daemon that WARDEN_URL names, or else the data directory's. */
export function findTarget(dataDir: DataDir, env: NodeJS.ProcessEnv): Target {
  if (!env.WARDEN_URL) return { kind: "socket", dataDir };
  const token = env.WARDEN_TOKEN?.trim();
  if (env.WARDEN_URL.startsWith(`${SOCKET_SCHEME}/`)) {
    const socketPath = env.WARDEN_URL.slice(SOCKET_SCHEME.length);
    return { kind: "url", url: new URL("http://localhost"), token, socketPath };
  }
  const url = URL.canParse(env.WARDEN_URL) ? new URL(env.WARDEN_URL) : null;
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw badInput("WARDEN_URL is no http or https URL", "set it to one like http://127.0.0.1:8765");
  }
  return { kind: "url", url, token };
}

export function isOnThisMachine(target: Target): boolean {
  return target.kind === "socket" || isLoopback(target.url.hostname);
}

import { createHash } from "node:crypto";
import type { Attempt } from "./runtime.ts";

/** On everything that is made in an engine or a cluster. */
export const LABELS = {
  installation: "warden.installation",
  run: "warden.run",
  attempt: "warden.attempt",
} as const;

/** The secret tells apart two daemons whose containers give them one path, and the path tells a copy from its original. */
export function installationOf(dataRoot: string, secret: string): string {
  return createHash("sha256").update(`installation\0${dataRoot}\0${secret}`).digest("hex").slice(0, 20);
}

export function labelsOf(installation: string, { runId, folder }: Attempt): Record<string, string> {
  return {
    [LABELS.installation]: installation,
    [LABELS.run]: runId,
    [LABELS.attempt]: String(folder.number),
  };
}

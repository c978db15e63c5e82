import path from "node:path";
import { errnoOf, messageOf, WardenError } from "@warden/base";
import type { Finding, Severity } from "@warden/protocol";

const SEVERITY_OF = {
  index_behind: "info",
  torn_tail: "info",
  leftover: "info",
  manifest_damaged: "repairable-index",
  meta_damaged: "repairable-index",
  index_missing: "repairable-index",
  index_damaged: "repairable-index",
  repair_unfinished: "repairable-index",
  store_missing: "data-corruption",
  collection_missing: "data-corruption",
  collection_behind: "data-corruption",
  segment_missing: "data-corruption",
  bad_checksum: "data-corruption",
  sequence_gap: "data-corruption",
  lines_lost: "data-corruption",
  fork: "data-corruption",
  conflict: "conflict",
} as const satisfies Record<string, Severity>;

export type FindingCode = keyof typeof SEVERITY_OF;

export interface Place {
  collection?: string;
  /** Within the collection's folder, or within the store's. */
  file?: string;
  offset?: number;
  ids?: string[];
}

export function finding(code: FindingCode, place: Place, message: string): Finding {
  return {
    severity: SEVERITY_OF[code],
    code,
    collection: place.collection ?? null,
    file: path.join("agents-db", place.collection ?? "", place.file ?? ""),
    offset: place.offset ?? null,
    ids: place.ids ?? [],
    message,
  };
}

export class StoreDamage extends WardenError {
  readonly findings: Finding[];

  constructor(findings: Finding[]) {
    const worst = findings.find(({ severity }) => severity !== "info");
    super(
      "store_degraded",
      `the store is damaged: ${worst?.file}: ${worst?.message}`,
      "run `warden doctor`, which names the damage and the command that repairs it",
    );
    this.findings = findings;
  }
}

/** LevelDB gives no errno, only the text of one. */
function isOutOfSpace(error: unknown): boolean {
  return /ENOSPC|EDQUOT|No space left|quota exceeded/i.test(describeError(error));
}

/** Whether the machine is at fault, so that the error says nothing about the bytes on disk. */
export function isEnvironmental(error: unknown): boolean {
  const causes =
    /EACCES|EPERM|EROFS|EMFILE|ENFILE|ENOMEM|Permission denied|Read-only|Too many open|allocate memory/;
  return isOutOfSpace(error) || causes.test(describeError(error));
}

export function toStoreError(error: unknown): WardenError {
  if (error instanceof WardenError) return error;
  const [code, nextStep] = isOutOfSpace(error)
    ? (["disk_full", "free some space on the disk that holds the data directory, then try again"] as const)
    : (["store_unavailable", "check the data directory's disk and permissions, then try again"] as const);
  const what = code === "disk_full" ? "the disk is full" : "the store cannot use its files";
  return new WardenError(code, `${what}: ${describeError(error)}`, nextStep, { cause: error });
}

export function describeError(error: unknown): string {
  if (error instanceof Error && error.cause) return describeError(error.cause);
  const errno = errnoOf(error);
  const message = messageOf(error);
  return errno?.startsWith("E") && !message.includes(errno) ? `${errno}: ${message}` : message;
}

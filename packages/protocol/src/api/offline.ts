import type { ErrorBody } from "@warden/base";
import type { AdvisedFinding, HealthCheck, TmuxHealth } from "../schemas/health.ts";
import type { RepairReport, VerifyReport } from "../schemas/store-reports.ts";

export interface Diagnosis {
  checks: HealthCheck[];
  tmux: TmuxHealth;
  /** The store's damage. */
  findings: AdvisedFinding[];
  /** How far a daemon that is starting has got with verifying its store. */
  verifying?: string;
}

export interface RepairInput {
  backupDir?: string;
  salvage?: boolean;
  onConflict: "report" | "abort";
  /** The version to keep, by the id of its conflict. */
  keep: Record<string, string>;
}

export interface StoreCopy {
  /** `HOST:PORT/DATABASE`. */
  target: string;
  /** Whether an earlier try had already finished the copy. */
  already_copied: boolean;
  runs: number;
  transitions: number;
  /** How many each collection has. */
  documents: Record<string, number>;
}

export interface ConfigCheckInput {
  /** A file to check in place of the data directory's. */
  draft?: string;
  addr?: string;
  /** The variables that the daemon would start with. */
  env: Record<string, string | undefined>;
  /** What the running daemon says, if it answers. Its projects are null while its store cannot be read. */
  daemon: { url: string; projects: string[] | null } | null;
}

export interface ConfigRemark {
  detail: string;
  next_step: string;
}

export interface ConfigReport {
  file: string;
  exists: boolean;
  valid: boolean;
  /** Each would keep a daemon from starting. */
  problems: ConfigRemark[];
  warnings: ConfigRemark[];
  /** The keys that only a running daemon can check. */
  unchecked: string[];
}

type Advised<Report> = Omit<Report, "findings"> & { findings: AdvisedFinding[] };

/** The tools that work with no daemon. */
export interface OfflineTools {
  /** Who holds the store's lock. */
  owner: {
    input: Record<string, never>;
    result: { held: false } | { held: true; pid: number | null; action: string | null };
  };
  stop: { input: { answeringPid: number | null }; result: { pid: number | null } };
  diagnose: { input: Record<string, never>; result: Diagnosis };
  checkConfig: { input: ConfigCheckInput; result: ConfigReport };
  copyStore: { input: Record<string, never>; result: StoreCopy };
  dryRun: { input: RepairInput; result: Advised<VerifyReport> };
  repair: { input: RepairInput; result: Advised<RepairReport> };
  reconcileMembership: { input: Record<string, never>; result: { assigned: string[]; ambiguous: string[] } };
}

export interface OfflineRequest {
  tool: keyof OfflineTools;
  dataDir: string;
  input: unknown;
}

/** From a child process: progress any number of times, then a result or an error. */
export type OfflineMessage = { progress: string } | { result: unknown } | { error: ErrorBody };

import fs from "node:fs";
import { findProcess, identityOf, killTree, type ProcessTable } from "@warden/processes";
import { isRunId } from "@warden/protocol";
import type { DataDir } from "@warden/protocol/data-dir";
import {
  attemptFolder,
  latestAttempt,
  readClaim,
  readExit,
  readLabel,
  runFolder,
  withdrawClaim,
} from "@warden/run-folder";
import { findServer, SENTINEL_MARK } from "@warden/tmux";
import type { Attempt } from "../runtime.ts";
import { markOf, runOfMark } from "./names.ts";
import { stopAttempt } from "./stop.ts";

export interface RescuedRun {
  id: string;
  name: string | null;
  alive: boolean;
  pid: number | null;
  exit_code: number | null;
  started_at: string | null;
}

export interface Reaped {
  panes: number;
  processes: number;
  /** Panes of the server that no run accounts for, and that were left alone. */
  strangers: number;
}

/** What can be done with only the runs' folders and the process table: no daemon, no store and no tmux. */
export class Rescue {
  constructor(
    private readonly dataDir: DataDir,
    private readonly table: ProcessTable,
  ) {}

  /** Every run that was launched and is not yet archived, the living first. */
  async list(): Promise<RescuedRun[]> {
    const { runs } = this.dataDir;
    const ids = fs.existsSync(runs) ? fs.readdirSync(runs).filter(isRunId) : [];
    const found: RescuedRun[] = [];
    for (const id of ids) {
      const attempt = this.attemptOf(id);
      if (attempt) found.push(await this.describe(attempt));
    }
    return found.sort(
      (a, b) => Number(b.alive) - Number(a.alive) || (b.started_at ?? "").localeCompare(a.started_at ?? ""),
    );
  }

  /** The daemon records it as cancelled when it next looks. */
  async kill(id: string, graceMs: number): Promise<void> {
    const attempt = this.attemptOf(id);
    if (!attempt) return;
    withdrawClaim(attempt.folder);
    await stopAttempt(this.table, attempt, { actor: "rescue", graceMs });
  }

  /** Ends what is left of attempts that are over. With `strangers`, also the panes that belong to no run. */
  async reap(strangers: boolean): Promise<Reaped> {
    const { table, dataDir } = this;
    const processes = await table.list();
    const server = findServer(dataDir, processes);
    const panes = processes.filter(({ parent }) => parent === server?.pid);
    const unowned = panes.filter((pane) => runOfMark(pane.mark) === null && pane.mark !== SENTINEL_MARK);

    const isOver = new Map<string | null, boolean>();
    for (const { mark } of processes) if (!isOver.has(mark)) isOver.set(mark, await this.isOver(mark));
    const doomed = [...processes.filter(({ mark }) => isOver.get(mark)), ...(strangers ? unowned : [])];
    await killTree(
      table,
      { mark: null, roots: doomed.map((each) => identityOf(table, each)) },
      { graceMs: 0 },
    );
    return {
      panes: doomed.filter(({ parent }) => parent === server?.pid).length,
      processes: doomed.length,
      strangers: strangers ? 0 : unowned.length,
    };
  }

  /** Only an attempt whose folder is here can be proven to be this installation's, and over. */
  private async isOver(mark: string | null): Promise<boolean> {
    const id = runOfMark(mark);
    const latest = id === null ? null : this.attemptOf(id);
    if (!latest) return false;
    if (markOf(latest) !== mark) return true;
    const claim = readClaim(latest.folder, this.table);
    if (claim.kind !== "taken") return claim.kind === "withdrawn";
    return readExit(latest.folder) !== null || !(await findProcess(this.table, claim.process));
  }

  private attemptOf(runId: string): Attempt | null {
    const run = runFolder(this.dataDir.runs, runId);
    const number = latestAttempt(run);
    return number === null
      ? null
      : { runId, folder: attemptFolder(run, number), bootId: null, process: null };
  }

  private async describe({ runId, folder }: Attempt): Promise<RescuedRun> {
    const claim = readClaim(folder, this.table);
    const taken = claim.kind === "taken" ? claim : null;
    const isThere = taken !== null && (await findProcess(this.table, taken.process)) !== null;
    const exit = readExit(folder);
    return {
      id: runId,
      name: readLabel(folder.run)?.name ?? null,
      alive: isThere && exit === null,
      pid: taken?.process.pid ?? null,
      exit_code: exit?.code ?? null,
      started_at: taken?.at.toISOString() ?? null,
    };
  }
}

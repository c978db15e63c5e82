import fs from "node:fs";
import type { DataDir } from "@warden/base/data-dir";
import { namesIn } from "@warden/files";
import { findProcess, type ProcessTable } from "@warden/processes";
import { isRunId } from "@warden/protocol";
import { readClaim, readExit, readLabel, readStatus, withdrawClaim } from "@warden/run-folder";
import { endServer } from "@warden/tmux";
import { isSettled } from "../kubernetes/attempt/pod-files.ts";
import type { Attempt } from "../runtime.ts";
import { attemptOnDisk, folderlessAttempts } from "./found-attempts.ts";
import { startOf } from "./observe.ts";
import { stopOffline } from "./stop-offline.ts";

export interface RescuedRun {
  id: string;
  name: string | null;
  alive: boolean;
  pid: number | null;
  exit_code: number | null;
  started_at: string | null;
}

/** What can be done with only the runs' folders and the process table: no daemon, no store and no tmux. */
export class Rescue {
  constructor(
    private readonly dataDir: DataDir,
    private readonly table: ProcessTable,
  ) {}

  /** Every run that was launched and has a folder or is at work, the living first. */
  async list(): Promise<RescuedRun[]> {
    const found: RescuedRun[] = [];
    for (const attempt of await this.attempts()) found.push(await this.describe(attempt));
    return found.sort(
      (a, b) => Number(b.alive) - Number(a.alive) || (b.started_at ?? "").localeCompare(a.started_at ?? ""),
    );
  }

  /** The runs that were sent to a cluster, and that no daemon has seen end. */
  onCluster(): Pick<RescuedRun, "id" | "name">[] {
    return this.onDisk()
      .filter(({ folder }) => fs.existsSync(folder.pod) && !isSettled(folder))
      .map(({ runId, folder }) => ({ id: runId, name: readLabel(folder.run)?.name ?? null }));
  }

  /** The daemon records it as cancelled when it next looks. */
  async kill(id: string, graceMs: number): Promise<void> {
    const attempt =
      attemptOnDisk(this.dataDir, id) ?? (await this.folderless()).find(({ runId }) => runId === id);
    if (!attempt) return;
    withdrawClaim(attempt.folder);
    await stopOffline(this.table, attempt, { actor: "rescue", graceMs });
  }

  /** Ends the tmux server and every run, for an installation that is about to be deleted. */
  async endEverything(): Promise<void> {
    await endServer(this.dataDir, this.table);
    // A run outlives its pane.
    await Promise.all((await this.list()).map(({ id }) => this.kill(id, 0)));
  }

  private async attempts(): Promise<Attempt[]> {
    // This machine's processes say nothing of a pod.
    return [
      ...this.onDisk().filter(({ folder }) => !fs.existsSync(folder.pod)),
      ...(await this.folderless()),
    ];
  }

  private onDisk(): Attempt[] {
    const ids = namesIn(this.dataDir.runs).filter(isRunId);
    return ids.flatMap((id) => attemptOnDisk(this.dataDir, id) ?? []);
  }

  private async folderless(): Promise<Attempt[]> {
    const found = folderlessAttempts(this.dataDir, this.table, await this.table.list());
    return found.filter(({ isWorking }) => isWorking).map(({ attempt }) => attempt);
  }

  private async describe(attempt: Attempt): Promise<RescuedRun> {
    const { runId, folder } = attempt;
    const start = startOf(attempt, readClaim(folder, this.table));
    const isThere = start?.process ? (await findProcess(this.table, start.process)) !== null : false;
    const exit = readExit(folder);
    // A runner exits 0 once it has written down how the work ended.
    const outcome = exit && readStatus(folder)?.outcome;
    return {
      id: runId,
      name: readLabel(folder.run)?.name ?? null,
      alive: isThere && exit === null,
      pid: start?.process?.pid ?? null,
      exit_code: outcome ? outcome.exitCode : (exit?.code ?? null),
      started_at: start?.at?.toISOString() ?? null,
    };
  }
}

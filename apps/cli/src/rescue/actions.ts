import fs from "node:fs";
import { badInput, countOf, WardenError } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { ago } from "@warden/presentation";
import { systemTable } from "@warden/processes";
import { DEFAULT_GRACE_MS, isRunId } from "@warden/protocol";
import { RunFiles, runFolder } from "@warden/run-folder";
import { Rescue, type RescuedRun, reap as reapPanes } from "@warden/runtimes";
import { asJson } from "../commands/logs.ts";
import type { JsonOption } from "../options.ts";
import { hinted } from "../terminal/hints.ts";
import { print, printJson, printWarning, writeTo } from "../terminal/print.ts";
import { Progress } from "../terminal/progress.ts";
import { paint } from "../terminal/style.ts";
import { type Column, renderTable } from "../terminal/table.ts";
import { findArchived } from "./find-archived.ts";

const FINISHED_SHOWN = 10;

const COLUMNS: Column<RescuedRun>[] = [
  { title: "ID", text: ({ id }) => id },
  { title: "NAME", text: ({ name }) => name ?? "", minWidth: 10 },
  { title: "PROCESS", text: describeProcess, style: ({ alive }) => (alive ? "cyan" : "dim") },
  { title: "STARTED", text: ({ started_at }) => (started_at ? ago(started_at) : ""), priority: 1 },
];

export async function list(dataDir: DataDir, { all, json }: JsonOption & { all?: boolean }): Promise<void> {
  const rescue = rescueOf(dataDir);
  const [runs, on_cluster] = [await rescue.list(), rescue.onCluster()];
  if (json) return printJson({ runs, on_cluster });
  if (on_cluster.length > 0) {
    const ids = on_cluster.map(({ id }) => id).join(", ");
    printWarning(
      `rescue cannot see or stop what is on a cluster (${ids}); use \`kubectl get jobs -A -L warden.run\``,
    );
    if (runs.length === 0) return;
  }
  const shown = all ? runs : runs.slice(0, runs.filter(({ alive }) => alive).length + FINISHED_SHOWN);
  print(runs.length === 0 ? `no run has a folder in ${dataDir.runs}` : await renderTable(COLUMNS, shown));
  if (shown.length < runs.length)
    print(paint("dim", `${runs.length - shown.length} more; see them with --all`));
}

export async function logs(
  dataDir: DataDir,
  reference: string,
  { tail, json }: JsonOption & { tail?: number },
): Promise<void> {
  const run = await findAnywhere(dataDir, reference);
  const files = new RunFiles(dataDir, run);
  const chunks = files.read(files.folder.output, tail === undefined ? 0 : await files.tailOffset(tail));
  for await (const chunk of json ? asJson(run.id, chunks) : chunks) await writeTo(process.stdout, chunk);
}

export async function kill(
  dataDir: DataDir,
  references: string[],
  options: JsonOption & { grace?: number },
): Promise<void> {
  const rescue = rescueOf(dataDir);
  const all = await rescue.list();
  const known = [...rescue.onCluster(), ...all];
  const runs = [...new Set(references.map((reference) => pick(known, reference)))].map(requireLocal);
  await Progress.during(`stopping ${countOf(runs.length, "run")}`, () =>
    Promise.all(runs.map(({ id }) => rescue.kill(id, options.grace ?? DEFAULT_GRACE_MS))),
  );
  if (options.json) printJson({ runs: runs.map((run) => ({ ...run, alive: false })) });
  else for (const { id, alive } of runs) print(`${id} ${alive ? "is stopped" : "was not running"}`);
}

export async function reap(
  dataDir: DataDir,
  { all = false, json }: JsonOption & { all?: boolean },
): Promise<void> {
  const reaped = await Progress.during("reaping", () => reapPanes(existing(dataDir), systemTable(), all));
  if (json) return printJson(reaped);
  print(
    `ended ${countOf(reaped.panes, "pane")}, ${countOf(reaped.processes, "process", "processes")} in all`,
  );
  if (reaped.strangers > 0)
    print(`left ${countOf(reaped.strangers, "pane")} of no run alone; --all ends those too`);
  if (reaped.dead_panes) print(`removed ${countOf(reaped.dead_panes, "dead pane")} that tmux had kept`);
  if (reaped.stopped_server !== null)
    print(`the tmux server is stopped; wake it with \`kill -CONT ${reaped.stopped_server}\``);
  else if (reaped.dead_panes === null) print(hinted("tmux does not answer yet; see `warden doctor`"));
}

export function rescueOf(dataDir: DataDir): Rescue {
  return new Rescue(existing(dataDir), systemTable());
}

function existing(dataDir: DataDir): DataDir {
  if (fs.existsSync(dataDir.root)) return dataDir;
  throw badInput(`there is no data directory at ${dataDir.root}`, "name the right one with --data-dir");
}

/** The archive is slow to search, so it is asked only if no folder matches. */
async function findAnywhere(
  dataDir: DataDir,
  reference: string,
): Promise<{ id: string; ended_at: string | null }> {
  if (isRunId(reference) && fs.existsSync(runFolder(dataDir.runs, reference).dir))
    return { id: reference, ended_at: null };
  const rescue = rescueOf(dataDir);
  const runs = [...rescue.onCluster(), ...(await rescue.list())];
  const hasFolder = runs.some(({ id, name }) => name === reference || id.startsWith(reference));
  if (hasFolder) return { id: pick(runs, reference).id, ended_at: null };
  return pick(await findArchived(dataDir, reference), reference);
}

/** `runs` has the living first, and then the newest. */
function pick<Found extends Pick<RescuedRun, "id" | "name">>(runs: Found[], reference: string): Found {
  const exact = runs.find(({ id }) => id === reference) ?? runs.find(({ name }) => name === reference);
  const [match, rival] = exact
    ? [exact]
    : runs.filter(({ id }) => reference !== "" && id.startsWith(reference));
  if (match && !rival) return match;
  const what = rival
    ? `"${reference}" begins the ids of several runs`
    : `no run folder matches "${reference}"`;
  throw new WardenError("not_found", what, "list them with `warden rescue ls --all`");
}

function requireLocal(run: RescuedRun | Pick<RescuedRun, "id">): RescuedRun {
  if ("alive" in run) return run;
  throw new WardenError(
    "conflict",
    `run ${run.id} is on a cluster, where rescue cannot stop it; no run was stopped`,
    `use \`warden cancel\` once the daemon is back; \`kubectl delete job -A -l warden.run=${run.id}\` loses what was not yet copied`,
  );
}

function describeProcess({ alive, pid, exit_code }: RescuedRun): string {
  if (alive) return `alive (pid ${pid})`;
  if (exit_code !== null) return `exited ${exit_code}`;
  return pid === null ? "not started" : "gone";
}

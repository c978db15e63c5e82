import fs from "node:fs";
import path from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { entriesOf } from "@warden/files";
import { removeClone, removeWorkspace } from "@warden/git";
import { dayOf } from "@warden/protocol";
import { ARCHIVED_SUFFIX } from "@warden/run-folder";
import { isDue } from "../archive/calendar.ts";
import type { Survey, Tally } from "./survey.ts";

/** A workspace may hold the only copy of some work, so it goes only if its record says that the work was saved. */
export async function tallyWorkspaces(survey: Survey): Promise<Tally> {
  const { host, fleet } = survey;
  const { workspaces } = host.dataDir;
  const strays: string[] = [];
  let open = 0;
  for (const name of await entriesOf(workspaces)) {
    const [id = ""] = name.split(".");
    if (fleet.get(id)) {
      open += Number(name === id);
      continue;
    }
    const workspace = path.join(workspaces, name);
    const { git, sandboxed } = (await fleet.find(id)) ?? {};
    if (git?.workspace === workspace && git.head !== null && git.error === null && survey.mayClean()) {
      const removal = sandboxed
        ? removeClone(workspace)
        : removeWorkspace({ repo: git.repo, workspace, env: host.self.env });
      await removal.catch(() => {});
    }
    if (fs.existsSync(workspace)) strays.push(`${workspace} (${git ? "of a closed run" : "no record"})`);
  }
  const nextStep = "a workspace may hold unsaved work, so it is kept: copy out what you need, then delete it";
  return { noun: ["workspace", "workspaces"], total: open + strays.length, strays, nextStep };
}

const LOOKUPS_PER_TURN = 100;
const OVERDUE = {
  why: "overdue for the archive",
  nextStep: "`warden archive` bundles old folders, or says why it cannot",
};
const UNRECORDED = {
  why: "no record",
  nextStep:
    "`warden rescue logs RUN` reads a folder that has no record; delete it once you have what you need",
};

/** Counts run folders. It remembers the day on which each closed run ended, since a busy day leaves many. */
export class RunFolderCount {
  private days = new Map<string, string>();

  async tally({ host, fleet, archivist }: Survey): Promise<Tally> {
    const { runs } = host.dataDir;
    const names = (await entriesOf(runs)).filter((name) => !name.endsWith(ARCHIVED_SUFFIX));
    const today = dayOf(Date.now());
    const days = new Map<string, string>();
    const strays: string[] = [];
    const nextSteps = new Set<string>();
    let lookups = 0;
    for (const name of names) {
      if (!this.days.has(name) && ++lookups % LOOKUPS_PER_TURN === 0) await nextTurn();
      if (fleet.get(name)) continue;
      const endedAt = this.days.get(name) ?? (await fleet.find(name))?.ended_at;
      const day = endedAt?.slice(0, today.length);
      if (day) days.set(name, day);
      const stray = day ? archivist.isAtRest && isDue(day, today) && OVERDUE : UNRECORDED;
      if (!stray || !fs.existsSync(path.join(runs, name))) continue;
      strays.push(`${path.join(runs, name)} (${stray.why})`);
      nextSteps.add(stray.nextStep);
    }
    this.days = days;
    return {
      noun: ["run folder", "run folders"],
      total: names.length,
      strays,
      nextStep: [...nextSteps].join("; "),
    };
  }
}

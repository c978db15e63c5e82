import fs from "node:fs";
import path from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { removeWorkspace } from "@warden/git";
import { errnoOf } from "@warden/protocol";
import type { Survey, Tally } from "./survey.ts";

/** A workspace may hold the only copy of some work, so it goes only if its record says that the work was saved. */
export async function tallyWorkspaces(survey: Survey): Promise<Tally> {
  const { host, fleet } = survey;
  const { workspaces } = host.dataDir;
  const strays: string[] = [];
  let open = 0;
  for (const name of await namesIn(workspaces)) {
    const [id = ""] = name.split(".");
    if (fleet.get(id)) {
      open += Number(name === id);
      continue;
    }
    const workspace = path.join(workspaces, name);
    const git = (await fleet.find(id))?.git;
    if (git?.workspace === workspace && git.head !== null && git.error === null && survey.mayClean()) {
      await removeWorkspace({ repo: git.repo, workspace, env: host.self.env }).catch(() => {});
    }
    if (fs.existsSync(workspace)) strays.push(`${workspace} (${git ? "of a closed run" : "no record"})`);
  }
  const nextStep = "a workspace may hold unsaved work, so it is kept: copy out what you need, then delete it";
  return { noun: ["workspace", "workspaces"], total: open + strays.length, strays, nextStep };
}

const LOOKUPS_PER_TURN = 100;

/** Counts run folders. It remembers which have a record, since a busy day leaves many and a record never goes. */
export class RunFolderCount {
  private recorded = new Set<string>();

  async tally({ host, fleet }: Survey): Promise<Tally> {
    const { runs } = host.dataDir;
    const names = await namesIn(runs);
    const recorded = new Set<string>();
    const strays: string[] = [];
    let lookups = 0;
    for (const name of names) {
      if (!this.recorded.has(name) && ++lookups % LOOKUPS_PER_TURN === 0) await nextTurn();
      if (this.recorded.has(name) || (await fleet.find(name))) recorded.add(name);
      else if (fs.existsSync(path.join(runs, name))) strays.push(`${path.join(runs, name)} (no record)`);
    }
    this.recorded = recorded;
    const nextStep =
      "`warden rescue logs RUN` reads a folder that has no record; delete it once you have what you need";
    return { noun: ["run folder", "run folders"], total: names.length, strays, nextStep };
  }
}

function namesIn(dir: string): Promise<string[]> {
  return fs.promises.readdir(dir).catch((error: unknown) => {
    if (errnoOf(error) === "ENOENT") return [];
    throw error;
  });
}

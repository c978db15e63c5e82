import fs from "node:fs";
import path from "node:path";
import { isRepoUrl } from "@warden/base";
import { entriesOf } from "@warden/files";
import { removeWorkspace } from "@warden/git";
import { mirrorOf } from "../../repos/workspaces/repositories.ts";
import type { Survey, Tally } from "./survey.ts";

/** A workspace may hold the only copy of some work, so it goes only if its record says that the work was saved. */
export async function tallyWorkspaces(survey: Survey): Promise<Tally> {
  const { dataDir, self, fleet } = survey;
  const { workspaces } = dataDir;
  const strays: string[] = [];
  let open = 0;
  for (const name of await entriesOf(workspaces)) {
    const [id = ""] = name.split(".");
    if (fleet.get(id) || survey.visits.holds(id)) {
      open += Number(name === id);
      continue;
    }
    const workspace = path.join(workspaces, name);
    // What lies beside a workspace goes with it.
    if (name !== id && fs.existsSync(path.join(workspaces, id))) continue;
    const { git } = (await fleet.find(id)) ?? {};
    if (git?.workspace === workspace && git.head !== null && git.error === null && survey.mayClean()) {
      const repo = isRepoUrl(git.repo) ? mirrorOf(dataDir, git.repo) : git.repo;
      await removeWorkspace({ id, dir: workspace, repo, env: self.env }).catch(() => {});
    }
    if (fs.existsSync(workspace)) strays.push(`${workspace} (${git ? "of a closed run" : "no record"})`);
  }
  const nextStep = "a workspace may hold unsaved work, so it is kept: copy out what you need, then delete it";
  return { noun: ["workspace", "workspaces"], total: open + strays.length, strays, nextStep };
}

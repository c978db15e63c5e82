import fs from "node:fs/promises";
import path from "node:path";
import { configEnv, type Git, pin, run } from "../command/git.ts";
import { identityOf } from "../repository/identity.ts";

/** A rebase that a run left with commits still to apply. */
export interface UnfinishedRebase {
  /** The branch's commit before the rebase, which leads to those of the steps. */
  original: string;
  /** The commit that was saved. */
  stoppedAt: string;
  steps: { command: string; commit: string }[];
}

/** Puts a new workspace, which is at `stoppedAt`, where `git rebase --continue` and `--abort` work as they would have. */
export async function resumeRebase(git: Git, branch: string, rebase: UnfinishedRebase): Promise<void> {
  const { original, stoppedAt, steps } = rebase;
  const todo = ["break", ...steps.map(({ command, commit }) => `${command} ${commit}`)].join("\n");
  const editing = pin(git, {
    ...configEnv(git.env, Object.entries(await identityOf(git))),
    WARDEN_TODO: todo,
    GIT_SEQUENCE_EDITOR: 'printf "%s\\n" "$WARDEN_TODO" >',
  });
  await run(editing, ["rebase", "--interactive", "--quiet", "--no-autostash", "HEAD"]);
  await run(git, ["update-ref", `refs/heads/${branch}`, original]);
  const format = "--format=%an%n%ae%n@%at +0000%n%B";
  const [name, email, date, ...message] = (await run(git, ["log", "-1", format, stoppedAt, "--"])).split(
    "\n",
  );
  const author = Object.entries({ NAME: name, EMAIL: email, DATE: date }).map(
    ([key, value = ""]) => `GIT_AUTHOR_${key}='${value.replaceAll("'", "'\\''")}'`,
  );
  const state = {
    "orig-head": original,
    // With these, `--continue` folds the resolution into the commit that has the markers.
    amend: stoppedAt,
    message: message.join("\n"),
    "author-script": author.join("\n"),
  };
  for (const [file, text] of Object.entries(state))
    await fs.writeFile(path.join(git.dir, ".git/rebase-merge", file), `${text}\n`);
}

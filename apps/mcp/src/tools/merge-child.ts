import fs from "node:fs";
import { badInput, WardenError } from "@warden/base";
import { type Client, findRun } from "@warden/client";
import { findCommit, type Git, isAncestor, mergeHere, unpackCommits, withLock } from "@warden/git";
import { caveatOf, labelOf, statusOf } from "@warden/presentation";
import { isClosed, type Run } from "@warden/protocol";
import * as z from "zod";
import { bounded } from "../bounds.ts";
import { defineTool, RunReference } from "../tool.ts";

// This server runs inside the calling run, and in its sandbox if it has one. So does the merge: the daemon only hands
// over the child's commits, and neither reads nor writes the parent's workspace.
export const mergeChild = defineTool({
  name: "merge_child",
  title: "Merge a child's work",
  description:
    "Merges a closed child's branch into this run's workspace. Use it after get_diff; resolve and commit any `conflicts`.",
  hints: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false },
  input: RunReference,
  output: z.object({
    result: z.enum(["merged", "already_merged", "conflict"]),
    head: z.string().describe("The child's commit."),
    conflicts: z.array(z.string()),
    warnings: z.array(z.string()),
  }),
  async run({ id: reference }, { client }) {
    const git = await ownWorkspace(client);
    const child = await findRun(client, reference);
    const head = await tipOf(client, child);
    const caveat = child.state === "succeeded" ? caveatOf(child) : `it ended as ${statusOf(child)}`;
    const merge = { head, warnings: caveat ? [`its work may be unfinished: ${caveat}`] : [] };

    // An agent may ask for several merges at once.
    return withLock(git.dir, async () => {
      if ((await findCommit(git, head)) === null)
        await unpackCommits(git, (await client.open("commits", { id: child.id, query: { head } })).body);
      if (await isAncestor(git, head, "HEAD"))
        return { ...merge, result: "already_merged" as const, conflicts: [] };
      const conflicts = await mergeHere(git, head, `Merge ${child.git?.branch}`);
      return bounded({
        ...merge,
        result: conflicts.length > 0 ? ("conflict" as const) : ("merged" as const),
        conflicts,
      });
    });
  },
});

async function ownWorkspace(client: Client): Promise<Git> {
  const { run_id } = await client.call("whoami");
  const self = run_id === null ? null : await client.call("getRun", { id: run_id });
  if (!self?.git) {
    throw badInput(
      "merge_child is for a run that has a workspace, and this server is not in one",
      "a person can merge the run with `warden merge`",
    );
  }
  // The record has the host's path, which a sandbox on another machine does not have.
  const { workspace } = self.git;
  return {
    dir: workspace !== null && fs.existsSync(workspace) ? workspace : process.cwd(),
    env: process.env,
  };
}

async function tipOf(client: Client, child: Run): Promise<string> {
  const refuse = (why: string, nextStep: string): WardenError =>
    new WardenError("conflict", `run ${labelOf(child)} ${why}`, nextStep);
  if (!isClosed(child.state)) throw refuse("is still open", "wait for it with wait_for_run");
  if (child.git?.conflicts?.length)
    throw refuse("left files in conflict", "dispatch its task again, or take what you need from get_diff");
  const { head } = await client.call("diff", { id: child.id, query: { json: true, stat: true } });
  if (head === null) throw refuse("has no saved work", "see why with get_run");
  return head;
}

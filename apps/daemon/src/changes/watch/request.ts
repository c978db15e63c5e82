import { WardenError } from "@warden/base";
import type { BodyOf, Change } from "@warden/protocol";
import { type GitRun, requireBranch } from "../../repos/workspaces/git-run.ts";
import { runLabel } from "../../runs/lookup.ts";
import type { RunRecord } from "../../runs/record.ts";
import { showChange } from "../list.ts";
import type { ChangeRecord } from "../record.ts";
import type { ChangeServices } from "../services.ts";
import { forgeOfChange } from "./connect.ts";

/** `warden watch`. The forge is asked once, so that a token that does not work is refused while someone is there. */
export async function watchChange(
  services: ChangeServices,
  record: RunRecord,
  body: BodyOf<"watch">,
  actor: string,
): Promise<Change> {
  const { changes, repositories, pullRequests } = services;
  const run = requireBranch(record);
  const change = await changes.of(run);
  const { number } = requirePullRequest(change, run);
  const access = repositories.accessOf(body.caller);
  const forge = await forgeOfChange(repositories, change, run, access);
  const { state, url } = await forge.pullRequest(number);
  if (state !== "open") throw notOpen(change, state, url);
  await changes.update(change.id, ({ pr, closed }) => ({
    pr: { ...pr, url, number, state },
    closed: closed?.state === "discarded" ? null : closed,
  }));
  const land = body.land ?? change.lastWatch?.land ?? false;
  const given = change.watch ? pullRequests.environmentsOf(change.watch)?.given : undefined;
  await pullRequests.watch(change.id, { actor, umask: access.umask, land }, { env: access.env, given });
  return showChange(services, run);
}

/** `warden unwatch`. An agent that is at work on the change goes on. */
export async function unwatchChange(services: ChangeServices, record: RunRecord): Promise<Change> {
  const run = requireBranch(record);
  await services.pullRequests.unwatch((await services.changes.of(run)).id);
  return showChange(services, run);
}

export function requirePullRequest({ id, pr }: ChangeRecord, run: GitRun): NonNullable<ChangeRecord["pr"]> {
  if (pr) return pr;
  const first = run.ended_at === null ? "wait for it to end, then " : "";
  throw new WardenError(
    "conflict",
    `${runLabel(run)} has no pull request`,
    `${first}open one with \`warden deliver --pr ${id}\``,
  );
}

export function notOpen({ id }: ChangeRecord, state: "merged" | "closed", url: string): WardenError {
  const nextStep =
    state === "merged"
      ? `\`warden continue ${id} PROMPT\` begins a new change`
      : `reopen it, or open another with \`warden deliver --pr ${id}\``;
  return new WardenError("conflict", `${url} is ${state}`, nextStep);
}

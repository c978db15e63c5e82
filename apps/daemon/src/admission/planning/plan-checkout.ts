import fs from "node:fs";
import path from "node:path";
import { badInput, isRepoUrl, isWardenError, publicRepo, WardenError } from "@warden/base";
import { requireForge } from "@warden/forges";
import { checkedOutBranches, type Git, guessDefaultBranch, type Repository } from "@warden/git";
import type { RunSpec } from "@warden/protocol";
import { deliveryOptionsOf } from "../../changes/delivery-options.ts";
import { requireDestination } from "../../changes/remotes.ts";
import { hasBranch } from "../../repos/workspaces/git-run.ts";
import type { RepositoryUse } from "../../repos/workspaces/repositories.ts";
import type { Delivery } from "../../runs/record.ts";
import { type Base, followUpBase, localBase, mirrorBase, projectBase } from "./plan-base.ts";
import type { Site } from "./plan-place.ts";
import { readProjectFile } from "./project-file.ts";

/** What a run's workspace is made from, and what becomes of its work. */
export interface Checkout {
  /** A path, or a URL without its credential. */
  repo: string;
  /** The repository's folder on this machine. */
  dir: string;
  subdirectory: string;
  base: Base;
  delivery: Delivery;
  /** For a run that names none. */
  check: string | null;
  warnings: string[];
}

/** `root` is a path, or a URL as it was given. */
export async function planCheckout(
  spec: RunSpec,
  { root, subdirectory }: Repository,
  site: Site,
): Promise<Checkout> {
  const { repositories, project, followUp, env, umask } = site;
  repositories.refuseWorkspace(root);
  const isUrl = isRepoUrl(root);
  const earlier = followUp && hasBranch(followUp.earlier) ? followUp.earlier : null;
  if (spec.watch && (spec.pr === false || spec.push === false))
    throw badInput("--watch needs a pull request", "leave out --watch, or --no-pr and --no-push");
  const options = deliveryOptionsOf(spec.watch ? { ...spec, pr: true } : spec, {
    push: project?.push ?? (isUrl && !(spec.land ?? project?.land)),
    pr: project?.pr ?? false,
  });
  const name = project?.name ?? null;
  const hasCredential = earlier?.internal.delivery.hasCredential ?? repositories.bringsCredential(root, name);
  const settings = { ...options, forge: project?.forge ?? null, hasCredential };
  const use: RepositoryUse = { repo: root, project: name, env, umask, ...settings };
  const git = repositories.gitOf(use);

  // Only a watch learns when a pull request may be merged.
  const watch = options.pr && (spec.watch ?? (spec.land === true || project?.watch === true));
  const land = spec.land ?? (project?.land === true && (watch || !options.pr));
  if (land && options.pr && !watch)
    throw badInput(
      "--land merges a pull request only while it is watched",
      "leave out --no-watch, or give --no-land",
    );
  if (options.push) await vetDestination(site, use);
  if (isUrl) await repositories.refresh(use).catch(asBadInput);
  if (followUp?.change) await refuseCheckedOut(git, followUp.change.branch);
  const base =
    earlier && followUp ? await followUpBase(git, earlier, followUp) : await planBase(spec, git, site, use);

  if (land && base.branch === null && (await guessDefaultBranch(git)) === null)
    throw badInput("--land needs a target, and the run begins on no branch", "name one with --base");

  // A base that has an agent's work in it must not say how that work is checked.
  const isOnEarlierWork = followUp?.change || followUp?.isTrial || base.commit === earlier?.git.base;
  const source = site.parent ?? (isOnEarlierWork ? earlier : null);
  const { file, warnings } = source
    ? { file: source.internal.delivery?.file, warnings: [] }
    : await readProjectFile(git, base.commit);

  const delivery: Delivery = {
    ...settings,
    file,
    watch,
    land,
    isTrial: followUp?.isTrial,
    setup: project?.setup ?? null,
    copy: project?.copy ?? [],
    followsRemote: base.followsRemote,
    earlierHead: null,
    copied: [],
  };
  return {
    repo: isUrl ? publicRepo(root) : root,
    dir: git.dir,
    subdirectory: followUp?.isTrial ? "" : (earlier?.internal.subdirectory ?? subdirectory),
    base,
    delivery,
    check: project?.check ?? null,
    warnings: [
      ...base.warnings,
      ...warnings,
      ...(land && !watch && !followUp && !isUrl && !file?.setup ? warningsOfTrial(root, spec, project) : []),
    ],
  };
}

/** It is better learnt now than from a blocked change in the morning. */
function warningsOfTrial(root: string, { check }: RunSpec, project: Site["project"]): string[] {
  const isBare = (check ?? project?.check)?.trim() && !project?.setup && !project?.copy.length;
  const needed = isBare && ["node_modules", ".venv"].find((name) => fs.existsSync(path.join(root, name)));
  if (!needed) return [];
  return [
    `its check will run in a fresh checkout, which has no ${needed}; install that in --check, or with \`warden project add NAME . --setup COMMAND\``,
  ];
}

async function planBase(
  spec: RunSpec,
  git: Git,
  { repositories, project }: Site,
  use: RepositoryUse,
): Promise<Base> {
  const isUrl = isRepoUrl(use.repo);
  if (isUrl && spec.include_dirty)
    throw badInput("--include-dirty needs a checkout, and this is a URL", "give the path of a clone");
  // A run that only happens to be given inside a project's checkout starts from what the caller sees there.
  const isOfProject =
    project !== null && !spec.include_dirty && (spec.project !== undefined || spec.base === project.base);
  if (!isUrl && !isOfProject) return localBase(git, spec, project?.copy);
  const remote = await repositories.remoteOf(use, "fetch");
  return isUrl && remote ? mirrorBase(git, remote, spec.base) : projectBase(git, remote, spec.base);
}

/** A missing remote or forge is refused at dispatch, before any work is paid for. */
async function vetDestination({ repositories }: Site, use: RepositoryUse): Promise<void> {
  const { remote, upstream } = await requireDestination(repositories, use, null);
  if (use.pr) requireForge(upstream ?? remote, await repositories.hintsOf(use, [remote, upstream]), remote);
}

async function refuseCheckedOut(git: Git, branch: string): Promise<void> {
  const holder = (await checkedOutBranches(git)).get(branch);
  if (holder === undefined) return;
  throw new WardenError(
    "conflict",
    `the branch ${branch} is checked out in ${holder}`,
    "switch to another branch there",
  );
}

function asBadInput(error: unknown): never {
  if (!isWardenError(error, "git_failed")) throw error;
  throw badInput(
    `the repository cannot be fetched: ${error.message}`,
    "check its URL, and that `git ls-remote URL` works with no prompt",
  );
}

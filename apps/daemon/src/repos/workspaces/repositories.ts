import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { badInput, isRepoUrl, publicRepo } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { isWithin, PRIVATE_FOLDER, readIfPresent, replaceFile } from "@warden/files";
import { type ForgeHints, forgeCredential, TOKEN_VARIABLES } from "@warden/forges";
import {
  findRemote,
  findSshHost,
  type Git,
  hasMirror,
  type Remote,
  refreshMirror,
  remoteAt,
} from "@warden/git";
import type { Caller, Environment } from "@warden/protocol";
import type { Settings } from "@warden/settings";
import type { Delivery } from "../../runs/record.ts";
import type { DaemonUser } from "../../secrets/run-environment.ts";
import { runEnvironment } from "../../secrets/run-environment.ts";
import type { Projects } from "../projects/projects.ts";

/** In whose name git runs. */
export interface Access {
  env: Environment;
  umask: number;
}

/** A repository as one run uses it. */
export interface RepositoryUse extends Access, Pick<Delivery, "forge" | "pr" | "hasCredential"> {
  /** A path, or a URL. Only at dispatch may it hold a credential. */
  repo: string;
  project: string | null;
}

/** Finds the folder and the remote of a repository, whether it is the user's own or a mirror of a URL. */
export class Repositories {
  constructor(
    private readonly dataDir: DataDir,
    private readonly settings: Settings["git"],
    private readonly self: DaemonUser,
    private readonly projects: Projects,
  ) {}

  accessOf(caller: Caller | undefined): Access {
    const { env, umask } = caller ?? this.self;
    return { env: runEnvironment(env), umask };
  }

  gitOf({ repo, env, umask }: Access & { repo: string }): Git {
    return isRepoUrl(repo) ? { dir: mirrorOf(this.dataDir, repo), env } : { dir: repo, env, umask };
  }

  /** A workspace goes when its run closes, and would take with it whatever another run had saved there. */
  refuseWorkspace(repo: string): void {
    const { workspaces } = this.dataDir;
    if (isRepoUrl(repo) || !isWithin(workspaces, repo)) return;
    const [id] = path.relative(workspaces, repo).split(path.sep);
    throw badInput(
      `${repo} is in the workspace of run ${id}, which goes when that run closes`,
      `give your own checkout with --repo, or build on that run's work with \`warden continue ${id} PROMPT\``,
    );
  }

  /** The same as `gitOf`, with a mirror that was cleaned away made again. */
  async open(use: RepositoryUse): Promise<Git> {
    const git = this.gitOf(use);
    if (isRepoUrl(use.repo) && !(await hasMirror(git))) await this.refresh(use);
    return git;
  }

  /** For a URL. */
  async refresh(use: RepositoryUse): Promise<void> {
    await refreshMirror(this.gitOf(use), this.complete(use, this.remoteOfUrl(use)));
    if (!use.hasCredential || use.repo === publicRepo(use.repo)) return;
    const file = credentialFileOf(this.dataDir, this.gitOf(use).dir);
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: PRIVATE_FOLDER });
    replaceFile(file, use.repo);
  }

  async remoteOf(
    use: RepositoryUse,
    purpose: "fetch" | "push",
    branch: string | null = null,
  ): Promise<Remote | null> {
    const remote = isRepoUrl(use.repo)
      ? this.remoteOfUrl(use)
      : await findRemote(this.gitOf(use), purpose, branch);
    return remote && this.complete(use, remote);
  }

  /** Whether the URL has a credential that its project does not keep. */
  bringsCredential(repo: string, project: string | null): boolean {
    return (
      isRepoUrl(repo) && repo !== publicRepo(repo) && repo !== this.projectSource(project, publicRepo(repo))
    );
  }

  /** The URL with the credential that was kept for it, if one was. */
  withCredential(url: string): string {
    const { dataDir } = this;
    return readIfPresent(credentialFileOf(dataDir, mirrorOf(dataDir, url))) ?? url;
  }

  /** What is known of the forge of `remotes`, with their SSH aliases resolved. */
  async hintsOf(use: RepositoryUse, remotes: (Remote | null)[]): Promise<ForgeHints> {
    const added = this.projects.get(use.project);
    const project = added?.repo ?? null;
    const sshHosts = new Map<string, string | null>();
    for (const url of new Set([project, ...remotes.map((remote) => remote?.url)]))
      if (url) sshHosts.set(url, await findSshHost(this.gitOf(use), url));
    return { kind: added?.forge ?? use.forge, hosts: this.settings.forges, project, sshHosts };
  }

  /** A sandboxed run has no token in its environment, so what its project keeps for issues and the daemon's are looked at too. */
  tokenSources({ env, project = null }: Access & Partial<Pick<RepositoryUse, "project">>): Environment[] {
    return [env, this.projects.forgeVariables(project), this.self.env];
  }

  private remoteOfUrl(use: RepositoryUse): Remote {
    const { repo, project, hasCredential } = use;
    const kept = (): string | null =>
      hasCredential
        ? readIfPresent(credentialFileOf(this.dataDir, this.gitOf(use).dir))
        : this.projectSource(project, repo);
    return { ...remoteAt(repo === publicRepo(repo) ? (kept() ?? repo) : repo), target: "origin" };
  }

  private projectSource(name: string | null, url: string): string | null {
    const project = this.projects.get(name);
    return project?.repo === url ? this.projects.source(project) : null;
  }

  private complete(use: RepositoryUse, remote: Remote): Remote {
    return {
      ...remote,
      deadlineMs: this.settings.remote_timeout,
      lastResort: async () =>
        forgeCredential(remote.url, await this.hintsOf(use, [remote]), this.tokenSources(use), use.pr),
    };
  }
}

export function withoutForgeTokens(env: Environment): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !TOKEN_VARIABLES.includes(name)));
}

export function mirrorOf(dataDir: DataDir, repo: string): string {
  const url = publicRepo(repo);
  const name = path
    .basename(url, ".git")
    .replace(/[^\w-]+/g, "-")
    .slice(-40);
  return path.join(
    dataDir.mirrors,
    `${name}-${createHash("sha256").update(url).digest("hex").slice(0, 16)}.git`,
  );
}

/** Apart from the mirror, which a run can read. */
export function credentialFileOf(dataDir: DataDir, mirror: string): string {
  return path.join(dataDir.secrets, "mirrors", path.basename(mirror));
}

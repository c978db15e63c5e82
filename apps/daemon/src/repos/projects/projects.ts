import { randomUUID } from "node:crypto";
import type { Listeners } from "@warden/async";
import { badInput, countOf, isRepoUrl, publicRepo, WardenError } from "@warden/base";
import { findRepository } from "@warden/git";
import {
  type Environment,
  type NewProject,
  PROJECT_DEFAULTS,
  type Project,
  type ProjectChange,
  type ProjectDetails,
} from "@warden/protocol";
import type { Fleet } from "../../runs/fleet.ts";
import type { NamedDocuments } from "../../runs/store/named-documents.ts";
import type { DaemonUser } from "../../secrets/run-environment.ts";
import { runEnvironment } from "../../secrets/run-environment.ts";
import type { SavedEnvironments } from "../../secrets/saved-environments.ts";
import { requireDirectory } from "../require-directory.ts";
import { type Intake, requireCap, type SkippedIssue, type StoredIntake, type VetIssues } from "./intake.ts";
import { repositoryKey } from "./repository-key.ts";
import { requireBase } from "./require-base.ts";
import { requireNetworkControl } from "./require-network-control.ts";

export interface ProjectRecord {
  project: Project;
  repositoryKey: string;
  /** The private file that holds the URL as it was given, if that had a credential. */
  secretId: string | null;
  /** The private file that holds the values of its `env_names`. */
  envId?: string;
  intake?: StoredIntake;
}

/** All that a project shows before any setting is given. */
export const UNSET = { ...PROJECT_DEFAULTS, timeout_ms: null, env_names: [] };

/** The registered repositories. */
export class Projects {
  readonly changed: Listeners;

  constructor(
    private readonly self: DaemonUser,
    private readonly documents: NamedDocuments<ProjectRecord>,
    private readonly secrets: SavedEnvironments,
    private readonly fleet: Fleet,
    /** Throws unless there is an agent of that name. */
    private readonly requireAgent: (name: string) => unknown,
  ) {
    this.changed = documents.changed;
  }

  get(name: string | null): Project | null {
    return name === null ? null : (this.documents.get(name)?.project ?? null);
  }

  require(name: string): Project {
    return this.documents.require(name).project;
  }

  all(): Project[] {
    return this.documents.all().map(({ project }) => project);
  }

  withKey(key: string): Project[] {
    return this.documents.all().flatMap((record) => (record.repositoryKey === key ? [record.project] : []));
  }

  /** Its path, or its URL with any credential: for git, and never for a record, reply or log. */
  source({ name }: Project): string {
    const { project, secretId } = this.documents.require(name);
    const source = secretId === null ? project.repo : this.secrets.read(secretId)?.repo;
    if (source !== undefined) return source;
    throw badInput(
      `the saved credential of the project "${name}" is gone`,
      `give its URL again with \`warden project set ${name} --repo URL\``,
    );
  }

  /** What `--env` gives its runs. The values may be secrets, so they are for a run's environment alone. */
  variables({ name }: Project): Environment {
    const { envId } = this.documents.require(name);
    const env = envId === undefined ? {} : this.secrets.read(envId);
    if (env) return env;
    throw badInput(
      `the saved variables of the project "${name}" are gone`,
      `give them again with \`warden project set ${name} --env NAME=VALUE\`, or use \`--unset env\``,
    );
  }

  detailsOf(project: Project): ProjectDetails {
    const skipped = this.intakeOf(project.name)?.skipped ?? [];
    return {
      ...project,
      skipped_issues: skipped.map(({ number, url, reason }) => ({ number, url, reason })),
    };
  }

  /** Null unless it takes up labelled issues. */
  intakeOf(name: string): Intake | null {
    const { project, intake } = this.documents.get(name) ?? {};
    return project?.issues && intake ? { project, label: project.issues, skipped: intake.skipped } : null;
  }

  /** What was kept to reach its forge when `issues` was set. */
  forgeVariables(name: string | null): Environment {
    const intake = name === null ? undefined : this.documents.get(name)?.intake;
    return (intake && this.secrets.read(intake.secretId)) ?? {};
  }

  /** Notes why an issue gets no run, or with null forgets that. */
  setSkipped(name: string, number: number, entry: SkippedIssue | null): Promise<void> {
    return this.documents.withLock(name, async () => {
      const record = this.documents.get(name);
      if (!record?.intake) return;
      const skipped = [
        ...record.intake.skipped.filter((each) => each.number !== number),
        ...(entry ? [entry] : []),
      ];
      await this.documents.put(name, { ...record, intake: { ...record.intake, skipped } });
    });
  }

  add({ name, ...change }: NewProject, vet: VetIssues): Promise<Project> {
    return this.documents.withLock(name, () => {
      this.documents.refuseTaken(name);
      const project = { name, repo: "", ...UNSET, created_at: new Date().toISOString() };
      return this.save({ project, repositoryKey: "", secretId: null }, change, vet);
    });
  }

  set(name: string, change: ProjectChange, vet: VetIssues): Promise<Project> {
    return this.documents.withLock(name, () => this.save(this.documents.require(name), change, vet));
  }

  remove(name: string): Promise<Project> {
    const { documents, fleet, secrets } = this;
    return documents.withLock(name, async () => {
      const record = documents.require(name);
      const open = fleet.all().filter((run) => run.project === name).length;
      if (open > 0) {
        throw new WardenError(
          "conflict",
          `the project "${name}" has ${countOf(open, "open run")}`,
          `wait for them or cancel them; \`warden ls --open --project ${name}\` lists them`,
        );
      }
      await documents.remove(name);
      for (const id of secretIdsOf(record)) secrets.remove(id);
      return record.project;
    });
  }

  private async save(
    before: ProjectRecord,
    { repo, caller, timeout, env: variables, ...settings }: ProjectChange,
    vet: VetIssues,
  ): Promise<Project> {
    const { documents, secrets, requireAgent } = this;
    const record = { ...before, project: { ...before.project, ...settings } };
    if (timeout !== undefined) record.project.timeout_ms = timeout;
    if (settings.agent) requireAgent(settings.agent);
    if (record.project.pr && record.project.push === false) {
      throw badInput(
        "a pull request needs its branch pushed",
        "use --push with --pr, or --no-pr with --no-push",
      );
    }
    requireCap(record.project);
    requireNetworkControl(record.project);
    const env = runEnvironment((caller ?? this.self).env);
    const source =
      repo === undefined || isRepoUrl(repo) ? repo : await rootOf(repo, caller?.cwd ?? null, env);
    const { base, copy } = record.project;
    if (copy.length > 0 && isRepoUrl(source ?? record.project.repo)) {
      throw badInput(
        "--copy takes files from a checkout, and a URL has none",
        "give the path of a clone as the repository, or drop --copy (`--unset copy`) and make the files with --setup",
      );
    }
    if (base !== null && (settings.base || source))
      await requireBase(source ?? this.source(before.project), base, env);
    if (source !== undefined) record.project.repo = publicRepo(source);
    if (record.project.issues === null) record.intake = undefined;
    else if (settings.issues || source !== undefined || settings.forge !== undefined) {
      // What was kept for one repository is not sent to another, and the daemon's own variables are not copied.
      const isSame = record.project.repo === before.project.repo;
      const envs = [caller ? env : {}, isSame ? this.forgeVariables(before.project.name) : {}];
      const forForge = await vet(record.project, source ?? this.source(before.project), envs);
      record.intake = { secretId: randomUUID(), skipped: (isSame && before.intake?.skipped) || [] };
      await secrets.save([{ id: record.intake.secretId, env: forForge }]);
    }
    if (source !== undefined) {
      record.repositoryKey = await repositoryKey(source, env);
      record.secretId = record.project.repo === source ? null : randomUUID();
      if (record.secretId !== null) await secrets.save([{ id: record.secretId, env: { repo: source } }]);
    }
    if (variables !== undefined) {
      record.project.env_names = Object.keys(variables ?? {});
      record.envId = record.project.env_names.length > 0 ? randomUUID() : undefined;
      if (record.envId) await secrets.save([{ id: record.envId, env: variables ?? {} }]);
    }
    await documents.put(record.project.name, record);
    for (const id of secretIdsOf(before)) if (!secretIdsOf(record).includes(id)) secrets.remove(id);
    return record.project;
  }
}

/** The private files that belong to a project. */
export function secretIdsOf({ secretId, envId, intake }: ProjectRecord): string[] {
  return [secretId, envId, intake?.secretId].filter((id) => typeof id === "string");
}

async function rootOf(given: string, cwd: string | null, env: Record<string, string>): Promise<string> {
  const dir = requireDirectory(given, { cwd });
  const repository = await findRepository(dir, { env });
  if (repository) return repository.root;
  throw badInput(`${dir} is not a git repository`, "run `git init` there, or give a repository's URL");
}

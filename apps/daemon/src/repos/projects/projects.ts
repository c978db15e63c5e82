import { randomUUID } from "node:crypto";
import type { Listeners } from "@warden/async";
import { badInput, countOf, isRepoUrl, publicRepo, WardenError } from "@warden/base";
import { findRepository } from "@warden/git";
import { type NewProject, PROJECT_DEFAULTS, type Project, type ProjectChange } from "@warden/protocol";
import type { Fleet } from "../../runs/fleet.ts";
import type { NamedDocuments } from "../../runs/store/named-documents.ts";
import type { DaemonUser } from "../../secrets/run-environment.ts";
import { runEnvironment } from "../../secrets/run-environment.ts";
import type { SavedEnvironments } from "../../secrets/saved-environments.ts";
import { requireDirectory } from "../require-directory.ts";
import { repositoryKey } from "./repository-key.ts";
import { requireBase } from "./require-base.ts";

export interface ProjectRecord {
  project: Project;
  repositoryKey: string;
  /** The private file that holds the URL as it was given, if that had a credential. */
  secretId: string | null;
}

interface ProjectParts {
  self: DaemonUser;
  /** Throws unless there is an agent of that name. */
  requireAgent(name: string): unknown;
  documents: NamedDocuments<ProjectRecord>;
  secrets: SavedEnvironments;
  fleet: Fleet;
}

/** The registered repositories. */
export class Projects {
  readonly changed: Listeners;

  constructor(private readonly parts: ProjectParts) {
    this.changed = parts.documents.changed;
  }

  get(name: string | null): Project | null {
    return name === null ? null : (this.parts.documents.get(name)?.project ?? null);
  }

  require(name: string): Project {
    return this.parts.documents.require(name).project;
  }

  all(): Project[] {
    return this.parts.documents.all().map(({ project }) => project);
  }

  withKey(key: string): Project[] {
    return this.parts.documents
      .all()
      .flatMap((record) => (record.repositoryKey === key ? [record.project] : []));
  }

  /** Its path, or its URL with any credential: for git, and never for a record, reply or log. */
  source({ name }: Project): string {
    const { project, secretId } = this.parts.documents.require(name);
    const source = secretId === null ? project.repo : this.parts.secrets.read(secretId)?.repo;
    if (source !== undefined) return source;
    throw badInput(
      `the saved credential of the project "${name}" is gone`,
      `give its URL again with \`warden project set ${name} --repo URL\``,
    );
  }

  add({ name, ...change }: NewProject): Promise<Project> {
    return this.parts.documents.withLock(name, () => {
      this.parts.documents.refuseTaken(name);
      const project = { name, repo: "", ...PROJECT_DEFAULTS, created_at: new Date().toISOString() };
      return this.save({ project, repositoryKey: "", secretId: null }, change);
    });
  }

  set(name: string, change: ProjectChange): Promise<Project> {
    return this.parts.documents.withLock(name, () => this.save(this.parts.documents.require(name), change));
  }

  remove(name: string): Promise<Project> {
    const { documents, fleet, secrets } = this.parts;
    return documents.withLock(name, async () => {
      const { project, secretId } = documents.require(name);
      const open = fleet.all().filter((run) => run.project === name).length;
      if (open > 0) {
        throw new WardenError(
          "conflict",
          `the project "${name}" has ${countOf(open, "open run")}`,
          `wait for them or cancel them; \`warden ls --open --project ${name}\` lists them`,
        );
      }
      await documents.remove(name);
      if (secretId !== null) await secrets.remove(secretId);
      return project;
    });
  }

  private async save(before: ProjectRecord, { repo, caller, ...settings }: ProjectChange): Promise<Project> {
    const { documents, secrets, requireAgent } = this.parts;
    const record = { ...before, project: { ...before.project, ...settings } };
    if (settings.agent) requireAgent(settings.agent);
    if (record.project.pr && record.project.push === false) {
      throw badInput(
        "a pull request needs its branch pushed",
        "use --push with --pr, or --no-pr with --no-push",
      );
    }
    const env = runEnvironment((caller ?? this.parts.self).env);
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
    if (source !== undefined) {
      record.project.repo = publicRepo(source);
      record.repositoryKey = await repositoryKey(source, env);
      record.secretId = record.project.repo === source ? null : randomUUID();
      if (record.secretId !== null) await secrets.save([{ id: record.secretId, env: { repo: source } }]);
    }
    await documents.put(record.project.name, record);
    if (before.secretId !== null && before.secretId !== record.secretId)
      await secrets.remove(before.secretId);
    return record.project;
  }
}

async function rootOf(given: string, cwd: string | null, env: Record<string, string>): Promise<string> {
  const dir = requireDirectory(given, { cwd });
  const repository = await findRepository(dir, { env });
  if (repository) return repository.root;
  throw badInput(`${dir} is not a git repository`, "run `git init` there, or give a repository's URL");
}

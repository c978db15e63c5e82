import { toWardenError, WardenError } from "@warden/base";
import type { Run } from "@warden/protocol";
import { Redactor, type Secret } from "@warden/secrets";
import type { Fleet } from "../../runs/fleet.ts";
import type { RunRecord } from "../../runs/record.ts";
import type { StoreGate } from "../../runs/store/store-gate.ts";
import type { RunViews } from "../../runs/view.ts";
import { publicRun } from "./public-run.ts";

export interface PublicServices extends RunViews {
  fleet: Fleet;
  secretsOf(run: RunRecord): Secret[];
}

/** What the public mode shows: the runs of some projects, less their secrets and what they say of the machine and of other runs. */
export class PublicView {
  readonly projects: string[];

  constructor(
    private readonly gate: StoreGate<PublicServices>,
    projects: string[],
    private readonly daemonSecrets: Secret[],
  ) {
    this.projects = [...new Set(projects)];
  }

  has(project: string | null): boolean {
    return project !== null && this.projects.includes(project);
  }

  /** Only by its whole id: a name or a prefix could be another run's too. */
  async find(id: string): Promise<RunRecord | null> {
    const record = await this.gate.services.fleet.find(id);
    return record && this.has(record.project) ? record : null;
  }

  view(record: RunRecord): Run {
    return this.redactorOf(record).data(publicRun(this.gate.services.view(record)));
  }

  redactorOf(record: RunRecord): Redactor {
    return new Redactor([...this.gate.services.secretsOf(record), ...this.daemonSecrets]);
  }

  /** A message can name a path, or the record that is damaged. */
  conceal(thrown: unknown): WardenError {
    const error = toWardenError(thrown);
    if (error.code === "bad_input") return error;
    const what = error.code === "store_degraded" ? "the store is degraded" : "this cannot be shown now";
    return new WardenError(error.code, what, "try again later, or log in to see why", { cause: thrown });
  }
}

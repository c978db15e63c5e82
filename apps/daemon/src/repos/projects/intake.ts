import { badInput } from "@warden/base";
import type { Environment, Project, SkippedIssue as Shown } from "@warden/protocol";

/** A project that takes up labelled issues. */
export interface Intake {
  project: Project;
  label: string;
  skipped: SkippedIssue[];
}

/** What a project's record has while `issues` is set. */
export interface StoredIntake {
  /** The private file that holds the variables with which its forge is reached. */
  secretId: string;
  skipped: SkippedIssue[];
}

/** A labelled issue that gets no run. */
export interface SkippedIssue extends Shown {
  /** The id of the event that labelled it, or 0 if there is none. */
  labelling: number;
  /** The reason is still to be written on the issue. */
  owesComment: boolean;
}

/** Throws unless the project's issues can be read with `envs`, and gives those of their variables that this takes. */
export type VetIssues = (project: Project, source: string, envs: Environment[]) => Promise<Environment>;

export function requireCap({ name, issues, max_usd }: Project): void {
  if (issues === null || max_usd !== null) return;
  throw badInput(
    `the project "${name}" would start runs from issues with no cap on their cost`,
    "give it one, such as `--max-usd 5`, or turn them off with --no-issues",
  );
}

import type { Environment } from "@warden/protocol";

/** A program of the user's that can say which registries it uses. */
export interface PackageManager {
  /** The first of these that is on the user's PATH is asked. */
  programs: string[];
  /** Throws if the program cannot say. */
  ask(asking: Asking): Promise<Report>;
}

export interface Asking {
  /** Runs the program, and gives its output. */
  run(...args: string[]): Promise<string>;
  env: Environment;
  home: string;
}

export interface Report {
  /** The hosts of all these are reached. None has a login. */
  registries: URL[];
  /** A change to one of these files may change the report. */
  sources: string[];
  /** The proxy that its own config names. */
  proxy?: { url: string; except: string };
  /** How a sandbox is told of the registries. `usable` leaves out those that it has no way to. */
  setUp(usable: (registry: URL) => boolean): SetUp;
}

export interface SetUp {
  /** By their paths in the sandbox's home. */
  files: Record<string, string>;
  /** The files of this machine whose certificates go to those paths. */
  authorities?: Record<string, string>;
  env?: Environment;
}

import { execFile } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import { promisify } from "node:util";
import { findProgram } from "@warden/processes";
import type { Environment } from "@warden/protocol";
import { LRUCache } from "lru-cache";
import { gem } from "./gem.ts";
import { go } from "./go.ts";
import { npm, pnpm } from "./npm.ts";
import type { PackageManager, Report } from "./package-manager.ts";
import { pip } from "./pip.ts";
import { yarn } from "./yarn.ts";

export interface Answers {
  reports: Report[];
  /** The programs that did not answer in time. */
  late: string[];
}

interface Answer {
  /** Null if the program cannot say, as a Python without pip cannot. */
  report: Report | null;
  isLate: boolean;
  askedAt: number;
  /** Those of the report's sources that existed. */
  present: string[];
}

const MANAGERS = [npm, pnpm, yarn, pip, go, gem];

const DEADLINE_MS = 20_000;
/** A version manager can change an answer through files that no report names. */
const REPORT_LIFE_MS = 3_600_000;
const FAILURE_LIFE_MS = 60_000;

/** Asking must not download a package manager, look for an update or write into a project. */
const OFFLINE = {
  COREPACK_ENABLE_NETWORK: "0",
  COREPACK_ENABLE_AUTO_PIN: "0",
  COREPACK_DEFAULT_TO_LATEST: "0",
  npm_config_update_notifier: "false",
  npm_config_manage_package_manager_versions: "false",
  YARN_ENABLE_TELEMETRY: "0",
  GOTOOLCHAIN: "local",
  NO_COLOR: "1",
};
/** These differ from one dispatch to the next, and change no answer. */
const INCIDENTAL = /^(PWD|OLDPWD|SHLVL|_|FORCE_COLOR|WARDEN_.*)$/;

/** Asks a user's package managers for their registries, and remembers each answer until its config changes. */
export class PackageManagers {
  private readonly answers = new LRUCache<string, Promise<Answer>>({ max: 100 });

  constructor(private readonly deadlineMs = DEADLINE_MS) {}

  async ask(variables: Environment): Promise<Answers> {
    const env = Object.fromEntries(Object.entries(variables).filter(([name]) => !INCIDENTAL.test(name)));
    const asked = MANAGERS.flatMap((manager) => {
      const search = manager.programs
        .map((name) => findProgram(name, env.PATH, "/"))
        .find(({ found }) => found);
      return search?.found ? { manager, program: search.path } : [];
    });
    const answers = await Promise.all(
      asked.map(({ manager, program }) => this.answerOf(manager, program, env)),
    );
    return {
      reports: answers.flatMap(({ report }) => report ?? []),
      late: asked.filter((_, index) => answers[index]?.isLate).map(({ program }) => program),
    };
  }

  private async answerOf(manager: PackageManager, program: string, env: Environment): Promise<Answer> {
    const key = JSON.stringify([program, env]);
    const known = this.answers.get(key);
    if (known && isCurrent(await known)) return known;
    // Another run may have asked again while this one waited.
    const latest = this.answers.get(key);
    if (latest && latest !== known) return latest;
    const answer = askOnce(manager, program, env, this.deadlineMs);
    this.answers.set(key, answer);
    return answer;
  }
}

async function askOnce(
  manager: PackageManager,
  program: string,
  env: Environment,
  deadlineMs: number,
): Promise<Answer> {
  const askedAt = Date.now();
  const signal = AbortSignal.timeout(deadlineMs);
  // A manager reads the config of its folder and those above, and no agent has written in this one.
  const options = {
    cwd: "/",
    env: { ...env, ...OFFLINE },
    signal,
    killSignal: "SIGKILL",
    maxBuffer: 2 ** 24,
  } as const;
  const run = async (...args: string[]): Promise<string> => {
    const running = promisify(execFile)(program, args, options);
    running.child.stdin?.end();
    return (await running).stdout;
  };
  const report = await manager.ask({ run, env, home: env.HOME ?? os.homedir() }).catch(() => null);
  const present = report?.sources.filter((file) => changedAt(file) !== null) ?? [];
  return { report, isLate: report === null && signal.aborted, askedAt, present };
}

function isCurrent({ report, askedAt, present }: Answer): boolean {
  if (Date.now() - askedAt > (report ? REPORT_LIFE_MS : FAILURE_LIFE_MS)) return false;
  return (report?.sources ?? []).every((file) => {
    const time = changedAt(file);
    return present.includes(file) ? time !== null && time < askedAt : time === null;
  });
}

/** Null if the file cannot be seen. A link that is pointed elsewhere counts as changed. */
function changedAt(file: string): number | null {
  try {
    return Math.max(fs.statSync(file).ctimeMs, fs.lstatSync(file).ctimeMs);
  } catch {
    return null;
  }
}

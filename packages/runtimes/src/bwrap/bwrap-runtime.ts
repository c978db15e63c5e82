import { execFile } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { badInput, messageOf, plainLine, WardenError } from "@warden/base";
import { findProgram } from "@warden/processes";
import type { Network } from "@warden/protocol";
import { type Bind, INSIDE, type Mount } from "@warden/run-folder";
import { type BoxContents, type BoxedOptions, BoxedRuntime, type BoxedTask } from "../boxed/boxed-runtime.ts";
import type { Attempt, AttemptStatus, HarnessTrial, Inventory, Runtime } from "../runtime.ts";
import { type CgroupOptions, Cgroups } from "./cgroup/cgroups.ts";
import { bwrapOptions, innermost, TEMPORARY_FOLDERS } from "./command.ts";
import { findMissing } from "./find-missing.ts";
import { findInstallation, isWrapper } from "./installation.ts";
import { findSignalReset } from "./signal-reset.ts";
import { systemPaths, userInside } from "./system.ts";

export interface BwrapOptions extends BoxedOptions {
  /** The daemon's PATH. A run's own never chooses the program that confines it. */
  searchPath: string | undefined;
  cgroups: CgroupOptions;
}

const TRIAL = { env: {}, cwd: "/", timeout: 30_000, killSignal: "SIGKILL" } as const;

/** Encloses the work with bubblewrap, in namespaces of its own. */
export class BwrapRuntime extends BoxedRuntime<BwrapOptions> implements Runtime {
  readonly name = "bwrap";
  readonly hasImage = false;
  readonly isConfigured = false;
  protected readonly temporaryFolders = TEMPORARY_FOLDERS;
  private readonly cgroups = new Cgroups(this.options.cgroups);
  readonly inventory: Inventory = this.cgroups.inventory;
  private proven: { program: string; finding: string } | null = null;
  private foundReset: string[] | undefined;

  async probe(): Promise<string> {
    const program = this.requireProgram();
    this.options.view.assertWhole();
    if (this.proven?.program !== program) this.proven = { program, finding: await this.tryOut(program) };
    return `${this.proven.finding}; ${await this.cgroups.describe()}`;
  }

  warnings(): Promise<string[]> {
    return this.cgroups.warnings();
  }

  override async observe(attempt: Attempt): Promise<AttemptStatus> {
    const status = await super.observe(attempt);
    // What cannot be removed now is left to `leaks`.
    if (status.kind === "gone" && !status.leftovers) await this.cgroups.removeOf(attempt).catch(() => {});
    return status;
  }

  sees(file: string): boolean {
    return this.options.view.sees(file, systemPaths());
  }

  /** Gives the command that runs `argv` with no network in `folder`, which is all that it can change. */
  confine(argv: string[], view: { folder: string; readOnly: string[]; searchPath: string }): string[] {
    const own: Bind = { kind: "write", source: view.folder, target: INSIDE.clone };
    const shown = this.options.view.readOnlyBinds([...systemPaths(), ...view.readOnly]);
    const mounts = [...this.options.view.covered(shown, os.homedir()), own].sort(
      (a, b) => a.target.length - b.target.length,
    );
    const searchPath = view.searchPath.split(":").filter((each) => this.sees(each));
    const options = bwrapOptions({ mounts, network: "none", searchPath }, INSIDE.clone, { HOME: "/tmp" });
    return [this.requireProgram(), ...options, "--new-session", "--", ...argv];
  }

  /** Asks a wrapper script for its version, with what the run would see but no network and nothing to write in. */
  async tryHarness({ binary, caller, env, folder }: HarnessTrial): Promise<void> {
    const harness = findInstallation(binary, caller.searchPath);
    if (!isWrapper(harness.program)) return;
    const { view } = this.options;
    const unseen = harness.paths.filter((each) => !this.sees(each));
    const shown = view.readOnlyBinds([...systemPaths(), ...unseen, ...(folder === null ? [] : [folder])]);
    const home: Mount = { kind: "empty", target: INSIDE.home };
    const mounts = [...view.covered(shown, caller.home), home].sort(
      (a, b) => a.target.length - b.target.length,
    );
    const searchPath = [
      ...harness.searchPath.filter((each) => !this.sees(each)),
      ...caller.searchPath.split(":").filter((each) => this.sees(each)),
    ];
    const options = bwrapOptions({ mounts, network: "none", searchPath }, folder ?? INSIDE.home, {
      HOME: INSIDE.home,
      ...env,
    });
    const program = this.sees(binary) ? binary : harness.program;
    const argv = innermost(this.signalReset(), [program, "--version"]);
    const missing = await findMissing(this.requireProgram(), options, argv);
    if (missing === null) return;
    throw badInput(
      `the harness ${binary} is a script that needs more than a sandbox sees: ${missing}`,
      "add the installation that it starts to sandbox.read_only in config.yaml, and restart the daemon",
    );
  }

  protected sharesLoopback(network: Network): boolean {
    return network === "open";
  }

  protected async contentsOf(attempt: Attempt, { work, sandbox }: BoxedTask): Promise<BoxContents> {
    const { folder } = attempt;
    const harness = work.kind === "agent" ? findInstallation(work.binary, sandbox.caller.searchPath) : null;
    const unseen = harness?.paths.filter((each) => !this.sees(each)) ?? [];
    const { uid, gid } = userInside();
    const accounts = {
      passwd: `agent:x:${uid}:${gid}::${INSIDE.home}:/bin/sh\n`,
      group: `agent:x:${gid}:\n`,
    };
    const ofAccounts = Object.entries(accounts).map(([name, content]): Bind => {
      fs.writeFileSync(path.join(folder.dir, name), content);
      return { kind: "read", source: path.join(folder.dir, name), target: `/etc/${name}` };
    });
    const isMoved = work.kind === "agent" && harness && !this.sees(work.binary);
    return {
      engine: {
        kind: "bwrap",
        program: this.requireProgram(),
        signalReset: this.signalReset(),
        cgroup: await this.cgroups.planFor(attempt),
      },
      readOnly: [...this.options.view.readOnlyBinds([...systemPaths(), ...unseen]), ...ofAccounts],
      searchPath: harness?.searchPath.filter((each) => !this.sees(each)) ?? [],
      work: isMoved ? { ...work, binary: harness.program } : work,
    };
  }

  private signalReset(): string[] {
    this.foundReset ??= findSignalReset();
    return this.foundReset;
  }

  private requireProgram(): string {
    const search = findProgram("bwrap", this.options.searchPath, "/");
    if (search.found) return search.path;
    throw new WardenError(
      "runtime_unavailable",
      "the runtime bwrap is not available: the program bwrap is not on the daemon's PATH",
      process.platform === "linux"
        ? "install the package bubblewrap"
        : "bubblewrap is for Linux; use --runtime docker",
    );
  }

  /** Being installed proves nothing: many machines forbid the namespaces that it needs. */
  private async tryOut(program: string): Promise<string> {
    const mounts = this.options.view
      .readOnlyBinds(systemPaths())
      .sort((a, b) => a.target.length - b.target.length);
    const options = bwrapOptions({ mounts, network: "none", searchPath: [] }, "/", {});
    const argv = innermost(this.signalReset(), ["true"]);
    try {
      await promisify(execFile)(program, [...options, "--", ...argv], TRIAL);
      const { stdout } = await promisify(execFile)(program, ["--version"], TRIAL);
      return `${plainLine(stdout).trim()} at ${program}`;
    } catch (error) {
      const cause = (error as { stderr?: string }).stderr?.trim() || messageOf(error).slice(0, 80);
      throw new WardenError(
        "runtime_unavailable",
        `the runtime bwrap is not available: ${plainLine(cause)}`,
        "allow this user to make user namespaces (see docs/reference/sandboxes/runtimes.md), or use --runtime docker",
      );
    }
  }
}

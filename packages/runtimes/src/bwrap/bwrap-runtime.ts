import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { messageOf, plainLine, WardenError } from "@warden/base";
import { findProgram } from "@warden/processes";
import { type Bind, INSIDE } from "@warden/run-folder";
import { type BoxContents, type BoxedOptions, BoxedRuntime, type BoxedTask } from "../boxed/boxed-runtime.ts";
import type { Attempt, Runtime } from "../runtime.ts";
import { bwrapOptions, innermost } from "./command.ts";
import { findInstallation } from "./installation.ts";
import { systemPaths, userInside } from "./system.ts";

export interface BwrapOptions extends BoxedOptions {
  /** The daemon's PATH. A run's own never chooses the program that confines it. */
  searchPath: string | undefined;
}

const TRIAL = { env: {}, cwd: "/", timeout: 30_000, killSignal: "SIGKILL" } as const;

/** Encloses the work with bubblewrap, in namespaces of its own. */
export class BwrapRuntime extends BoxedRuntime<BwrapOptions> implements Runtime {
  readonly name = "bwrap";
  readonly hasImage = false;
  readonly isConfigured = false;
  private proven: { program: string; finding: string } | null = null;

  async probe(): Promise<string> {
    const program = this.requireProgram();
    this.options.view.assertWhole();
    if (this.proven?.program !== program) this.proven = { program, finding: await this.tryOut(program) };
    return this.proven.finding;
  }

  sees(file: string): boolean {
    return this.options.view.sees(file, systemPaths());
  }

  protected contentsOf({ folder }: Attempt, { work, sandbox }: BoxedTask): BoxContents {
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
      engine: { kind: "bwrap", program: this.requireProgram() },
      readOnly: [...this.options.view.readOnlyBinds([...systemPaths(), ...unseen]), ...ofAccounts],
      searchPath: harness?.searchPath.filter((each) => !this.sees(each)) ?? [],
      work: isMoved ? { ...work, binary: harness.program } : work,
    };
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
    try {
      await promisify(execFile)(program, [...options, "--", ...innermost(["true"])], TRIAL);
      const { stdout } = await promisify(execFile)(program, ["--version"], TRIAL);
      return `${plainLine(stdout).trim()} at ${program}`;
    } catch (error) {
      const cause = (error as { stderr?: string }).stderr?.trim() || messageOf(error).slice(0, 80);
      throw new WardenError(
        "runtime_unavailable",
        `the runtime bwrap is not available: ${plainLine(cause)}`,
        "allow this user to make user namespaces (see docs/runtimes.md), or use --runtime docker",
      );
    }
  }
}

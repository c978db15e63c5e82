import fs from "node:fs";
import path from "node:path";
import type { DataDir } from "@warden/base/data-dir";
import { PRIVATE_FOLDER } from "@warden/files";
import { type Environment, type Network, SOCKET_SCHEME } from "@warden/protocol";
import { type Bind, type Box, INSIDE, type SandboxRequest, type Task } from "@warden/run-folder";
import type { LocalRuntime } from "../local/local-runtime.ts";
import type { Attempt, AttemptStatus, StopOptions } from "../runtime.ts";
import { findPortableNode, type PortableNode } from "./relay/portable-node.ts";
import { prepareRelay } from "./relay/prepare-relay.ts";
import { keepTemporaryFolders } from "./temporary-folders.ts";
import type { View } from "./view.ts";

export interface BoxedOptions {
  local: LocalRuntime;
  dataDir: DataDir;
  view: View;
  /** The folder with the programs that a sandbox is handed. */
  tools: string;
}

export type BoxedTask = Omit<Task, "mark"> & { sandbox: SandboxRequest };

/** What a kind of sandbox adds to the folders that all have. */
export interface BoxContents {
  engine: Box["engine"];
  readOnly: Bind[];
  searchPath: string[];
  work: Task["work"];
}

/** A sandbox on the daemon's machine. Its runner stands outside it, in a pane, so all that it lacks here is `local`'s. */
export abstract class BoxedRuntime<Options extends BoxedOptions> {
  readonly sandboxed = true;
  readonly defaultNetwork = "allowlist";
  readonly hasPanes = true;
  /** Those that its engine gives every process. */
  protected abstract readonly temporaryFolders: string[];

  constructor(protected readonly options: Options) {}

  abstract sees(file: string): boolean;
  protected abstract contentsOf(attempt: Attempt, task: BoxedTask): BoxContents | Promise<BoxContents>;

  /** Whether its loopback is this machine's, on which the runner can listen. */
  protected abstract sharesLoopback(network: Network): boolean;

  protected async nodeForRelay(): Promise<PortableNode> {
    return findPortableNode();
  }

  /** Where its engine finds a file of the daemon's. */
  protected sourceOf(file: string): string {
    return file;
  }

  async prepare(attempt: Attempt, task: Omit<Task, "mark">, env: Environment): Promise<void> {
    const { local, dataDir, view } = this.options;
    const { sandbox } = task;
    if (!sandbox) throw new Error("a sandboxed run was prepared as a local one");
    const { scratch, run } = attempt.folder;
    fs.mkdirSync(scratch, { recursive: true, mode: PRIVATE_FOLDER });
    const { engine, readOnly, searchPath, work } = await this.contentsOf(attempt, { ...task, sandbox });

    const { folder, network, caller } = sandbox;
    const moved: Bind[] = [
      { kind: "write", source: run.home, target: INSIDE.home },
      { kind: "write", source: scratch, target: INSIDE.scratch },
      ...(fs.existsSync(run.attachments)
        ? [{ kind: "read" as const, source: run.attachments, target: INSIDE.attachments }]
        : []),
      ...(folder?.isClone ? [{ kind: "write" as const, source: folder.path, target: INSIDE.clone }] : []),
    ];
    const api: Bind = { kind: "read", source: path.dirname(dataDir.runSocket), target: INSIDE.api };
    const lent = folder && !folder.isClone ? lend(folder.path) : [];
    const { relay, binds } = await this.wayToGateway(attempt, task, network);
    const shown = view.covered([...readOnly, ...lent], caller.home);
    const temporary = folder?.isClone ? keepTemporaryFolders(folder.path, this.temporaryFolders, shown) : [];
    const mounts = [...shown, ...temporary, ...moved, api, ...binds]
      .sort((a, b) => a.target.length - b.target.length)
      .map((mount) => (mount.kind === "empty" ? mount : { ...mount, source: this.sourceOf(mount.source) }));
    const callersPath = caller.searchPath.split(":").filter((each) => this.sees(each));
    const lasting = temporary.flatMap(({ kind, target }) => (kind === "write" ? target : []));
    const box = {
      engine,
      mounts,
      moved,
      lasting,
      network,
      relay,
      searchPath: [...searchPath, ...callersPath],
    };

    const inside: Environment = { HOME: run.home, USER: "agent", LANG: "C.UTF-8", ...env };
    if (env.WARDEN_URL === SOCKET_SCHEME + dataDir.runSocket)
      inside.WARDEN_URL = SOCKET_SCHEME + path.join(INSIDE.api, path.basename(dataDir.runSocket));
    local.prepare(attempt, { ...task, cwd: folder ? task.cwd : run.home, work, box }, inside);
  }

  private async wayToGateway(
    { folder }: Attempt,
    { gateway }: Pick<Task, "gateway">,
    network: Network,
  ): Promise<Pick<Box, "relay"> & { binds: Bind[] }> {
    if (!gateway) return { binds: [] };
    fs.mkdirSync(folder.gateway, { recursive: true });
    // Root's containers are another user. The folder above stays private.
    fs.chmodSync(folder.gateway, 0o755);
    const own: Bind = { kind: "read", source: folder.gateway, target: INSIDE.gateway };
    if (this.sharesLoopback(network)) return { binds: [own] };
    const folders = { gateway: folder.gateway, tools: this.options.tools };
    const { relay, binds } = prepareRelay(folders, await this.nodeForRelay(), gateway.forwards);
    return { relay, binds: [own, ...binds] };
  }

  capacity(): number {
    return this.options.local.capacity();
  }

  isPrepared(attempt: Attempt): boolean {
    return this.options.local.isPrepared(attempt);
  }

  launch(attempt: Attempt): Promise<boolean> {
    return this.options.local.launch(attempt);
  }

  withdraw(attempt: Attempt): boolean {
    return this.options.local.withdraw(attempt);
  }

  observe(attempt: Attempt): Promise<AttemptStatus> {
    return this.options.local.observe(attempt);
  }

  stop(attempt: Attempt, options: StopOptions): Promise<void> {
    return this.options.local.stop(attempt, options);
  }

  watch(attempt: Attempt, onChange: () => void): (() => void) | null {
    return this.options.local.watch(attempt, onChange);
  }
}

/** The user's own git will work in this folder, so its config and hooks stay as they are. */
function lend(target: string): Bind[] {
  const source = fs.realpathSync(target);
  const dotGit = fs.lstatSync(path.join(source, ".git"), { throwIfNoEntry: false });
  const kept: Bind = { kind: "read", source: path.join(source, ".git"), target: path.join(target, ".git") };
  return [{ kind: "write", source, target }, ...(dotGit && !dotGit.isSymbolicLink() ? [kept] : [])];
}

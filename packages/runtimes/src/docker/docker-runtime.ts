import fs from "node:fs";
import path from "node:path";
import { createLocks } from "@warden/async";
import { badInput, messageOf, parseJson, WardenError } from "@warden/base";
import { readIfPresent } from "@warden/files";
import type { LimitName, Task } from "@warden/run-folder";
import type { Settings } from "@warden/settings";
import { type BoxContents, type BoxedOptions, BoxedRuntime, type BoxedTask } from "../boxed/boxed-runtime.ts";
import { copyPortableNode, findPortableNode, type PortableNode } from "../boxed/relay/portable-node.ts";
import { userInside } from "../bwrap/system.ts";
import { LABELS, labelsOf } from "../labels.ts";
import type { Attempt, AttemptStatus, Inventory, Runtime, StopOptions } from "../runtime.ts";
import { Engine, statusOf } from "./engine.ts";
import { HostPaths } from "./host-paths.ts";
import { Pull } from "./pull.ts";
import { findTraits, LIMIT_NAMES, type Traits } from "./traits.ts";

export interface DockerOptions extends BoxedOptions {
  installation: string;
  /** As in DOCKER_HOST. */
  host: string | undefined;
  settings: Pick<Settings, "sandbox" | "docker">;
  /** The keys under `sandbox` that the config sets. */
  configured: string[];
}

const UNIX = "unix://";
const USUAL_SOCKET = "/var/run/docker.sock";

export function dockerSocketOf(host: string | undefined): string {
  return host?.startsWith(UNIX) ? host.slice(UNIX.length) : USUAL_SOCKET;
}

/** Encloses the work in a container. An attempt is not over until the engine has said that it has none. */
export class DockerRuntime extends BoxedRuntime<DockerOptions> implements Runtime {
  readonly name = "docker";
  readonly hasImage = true;
  readonly isConfigured = this.options.host?.startsWith(UNIX) ?? false;
  protected readonly temporaryFolders = ["/tmp"];
  private readonly engine = new Engine(dockerSocketOf(this.options.host));
  private readonly pulls = new Map<string, Pull>();
  /** By attempt folder. */
  private readonly waits = new Map<string, Pull>();
  private readonly withLock = createLocks();
  private hostPaths: HostPaths | undefined;
  private known: { version: string; traits: Traits } | undefined;

  readonly inventory: Inventory = {
    noun: ["container", "containers"],
    nextStep: "`docker rm -f NAME` removes a container that no record accounts for",
    list: async () =>
      (await this.engine.list({ [LABELS.installation]: this.options.installation })).map(
        ({ Id, Names, Labels }) => ({
          name: Names[0]?.slice(1) ?? Id,
          runId: Labels[LABELS.run] ?? "",
          attempt: Number(Labels[LABELS.attempt]),
          remove: () => this.engine.remove(Id),
        }),
      ),
  };

  async probe(): Promise<string> {
    const { host, view, dataDir } = this.options;
    if (host && !host.startsWith(UNIX)) {
      throw unavailable(
        "DOCKER_HOST names no socket of this machine",
        "set docker.host in config.yaml to unix:///PATH",
      );
    }
    view.assertWhole();
    this.admitContainers();
    const { Version } = await this.engine.ask((docker) => docker.version());
    if ((await this.findHostPaths()).of(dataDir.root) === null) {
      throw unavailable(
        `the daemon is in a container, and ${dataDir.root} is no volume`,
        "mount a volume there",
      );
    }
    if (this.known?.version !== Version)
      this.known = { version: Version, traits: await findTraits(this.engine) };
    const { product, isRootless } = this.known.traits;
    const found = `${isRootless ? "rootless " : ""}${product} ${Version} at ${this.engine.socket}`;
    const lacking = this.lacking();
    return lacking.length > 0 ? `${found}; it cannot limit ${lacking.join(" or ")}` : found;
  }

  async warnings(): Promise<string[]> {
    const ignored = this.lacking().filter((name) => this.options.configured.includes(name));
    if (ignored.length === 0) return [];
    const keys = ignored.map((name) => `sandbox.${name}`).join(" or ");
    return [
      `the engine cannot hold it to ${keys}; a rootless one needs cgroup v2, with the controllers cpu, memory and pids delegated to its user`,
    ];
  }

  sees(file: string): boolean {
    return this.options.view.sees(file);
  }

  override async launch(attempt: Attempt): Promise<boolean> {
    const { dir, task } = attempt.folder;
    if (this.waits.get(dir)?.isOver === false) return false;
    this.waits.delete(dir);
    const image = (parseJson(readIfPresent(task) ?? "") as Task | undefined)?.sandbox?.image ?? "";
    if (await this.has(image)) return super.launch(attempt);
    const running = this.pulls.get(image);
    const pull = running?.isOver === false ? running : new Pull(this.engine, image);
    this.pulls.set(image, pull);
    this.waits.set(dir, pull);
    return false;
  }

  override async observe(attempt: Attempt): Promise<AttemptStatus> {
    const status = await super.observe(attempt);
    const pull = this.waits.get(attempt.folder.dir);
    if (status.kind === "pending" && pull)
      return { kind: "pending", detail: pull.progress, refusal: pull.refusal };
    this.waits.delete(attempt.folder.dir);
    if (status.kind !== "gone" || !status.start || status.leftovers) return status;
    try {
      return { ...status, leftovers: (await this.engine.list(this.labelsOf(attempt))).length > 0 };
    } catch (error) {
      return { kind: "unknown", cause: messageOf(error) };
    }
  }

  override async stop(attempt: Attempt, options: StopOptions): Promise<void> {
    await super.stop(attempt, options);
    await this.engine.removeAll(this.labelsOf(attempt));
  }

  protected async contentsOf(attempt: Attempt, { work, sandbox }: BoxedTask): Promise<BoxContents> {
    await this.findHostPaths();
    const { memory, cpus, pids } = this.options.settings.sandbox;
    // Root's containers work in a user's folder as that user.
    const owner =
      sandbox.folder?.isClone === false && process.getuid?.() === 0 && fs.statSync(sandbox.folder.path);
    const user = owner && owner.uid !== 0 ? { uid: owner.uid, gid: owner.gid } : userInside();
    const place = { socket: this.engine.socket, labels: this.labelsOf(attempt), image: sandbox.image ?? "" };
    return {
      engine: { kind: "docker", ...place, user, limits: { memory, cpus, pids } },
      readOnly: this.options.view.readOnlyBinds(),
      searchPath: [],
      work,
    };
  }

  protected sharesLoopback(): boolean {
    return false;
  }

  protected override async nodeForRelay(): Promise<PortableNode> {
    const node = findPortableNode();
    if (!(await this.findHostPaths()).isContained) return node;
    return this.withLock("relay", () => copyPortableNode(node, this.options.dataDir.relay));
  }

  protected override sourceOf(file: string): string {
    const source = this.hostPaths?.of(file);
    if (source) return source;
    const what = `the daemon is in a container, and the engine cannot mount its ${file}`;
    throw badInput(what, "mount that folder into the daemon's container, or give --repo");
  }

  private lacking(): LimitName[] {
    return LIMIT_NAMES.filter((name) => this.known?.traits.limited.includes(name) === false);
  }

  private async findHostPaths(): Promise<HostPaths> {
    this.hostPaths ??= await HostPaths.find(this.engine, this.options.settings.docker.host_paths);
    return this.hostPaths;
  }

  private async has(image: string): Promise<boolean> {
    try {
      await this.engine.ask((docker) => docker.getImage(encodeURIComponent(image)).inspect());
      return true;
    } catch (error) {
      // The pull will say what is wrong with a name.
      if (statusOf(error) !== undefined) return false;
      throw error;
    }
  }

  /** Root's containers are another user. The folder above stays private, and the socket demands a token. */
  private admitContainers(): void {
    const { runSocket } = this.options.dataDir;
    if (process.getuid?.() !== 0 || !fs.existsSync(runSocket)) return;
    fs.chmodSync(path.dirname(runSocket), 0o711);
    fs.chmodSync(runSocket, 0o666);
  }

  private labelsOf(attempt: Attempt): Record<string, string> {
    return labelsOf(this.options.installation, attempt);
  }
}

function unavailable(why: string, nextStep: string): WardenError {
  return new WardenError("runtime_unavailable", `the runtime docker is not available: ${why}`, nextStep);
}

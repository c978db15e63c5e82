import { badInput, toWardenError, WardenError } from "@warden/base";
import { RUNTIMES, type Run } from "@warden/protocol";
import type { LocalRuntime, Runtime } from "@warden/runtimes";

type Placed = Pick<Run, "runtime">;

/** The runtimes of one daemon. One that neither the settings nor a run has named is never probed. */
export class Runtimes {
  private readonly all: Map<string, Runtime>;
  private readonly used = new Set<Runtime>();
  private readonly findings = new Map<Runtime, string | WardenError>();
  private readonly probes = new Map<Runtime, Promise<void>>();

  constructor(
    readonly local: LocalRuntime,
    others: Runtime[],
    private readonly defaultName: string,
  ) {
    this.all = new Map([local, ...others].map((runtime) => [runtime.name, runtime]));
    for (const runtime of others)
      if (runtime.isConfigured || runtime.name === defaultName) this.used.add(runtime);
  }

  /** For a dispatch. There is no falling back to another. */
  named(name = this.defaultName): Runtime {
    const runtime = this.all.get(name);
    if (runtime) return runtime;
    throw badInput(`there is no runtime named "${name}"`, `use one of: ${RUNTIMES.join(", ")}`);
  }

  of(run: Placed): Runtime {
    const runtime = this.named(run.runtime);
    if (runtime !== this.local) this.used.add(runtime);
    return runtime;
  }

  /** Besides `local`, which tmux's checks speak for. */
  inUse(): Runtime[] {
    return [...this.used];
  }

  /** Throws what keeps the runtime from taking a run. */
  async assertUsable(runtime: Runtime): Promise<void> {
    if (runtime.hasPanes) await this.local.probe();
    if (runtime !== this.local) await this.probe(runtime);
    const fault = this.faultOf(runtime);
    if (fault) throw fault;
  }

  async probeAll(): Promise<void> {
    await Promise.all(this.inUse().map((runtime) => this.probe(runtime)));
  }

  /** As of its last probe. */
  faultOf(runtime: Runtime): WardenError | null {
    const finding = this.findings.get(runtime);
    return finding instanceof WardenError ? finding : null;
  }

  isBlind(runtime: Runtime): boolean {
    return (runtime.hasPanes && this.local.sight?.kind !== "clear") || this.faultOf(runtime) !== null;
  }

  /** Whose capacity its runs count against. */
  poolOf(runtime: Runtime): Runtime {
    return runtime.hasPanes ? this.local : runtime;
  }

  /** What the last probe of each runtime in use found, or why it failed. */
  reports(): { name: string; isDefault: boolean; finding: string | WardenError }[] {
    return this.inUse().flatMap((runtime) => {
      const finding = this.findings.get(runtime);
      return finding === undefined
        ? []
        : { name: runtime.name, isDefault: runtime.name === this.defaultName, finding };
    });
  }

  /** Joins a probe that is under way. */
  private probe(runtime: Runtime): Promise<void> {
    const probing =
      this.probes.get(runtime) ??
      runtime
        .probe()
        .catch(toWardenError)
        .then((finding) => {
          this.findings.set(runtime, finding);
          this.probes.delete(runtime);
        });
    this.probes.set(runtime, probing);
    return probing;
  }
}

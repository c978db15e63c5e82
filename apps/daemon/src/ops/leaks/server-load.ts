import type { ProcessTable } from "@warden/processes";

export interface ServerLoad {
  /** Of one core. Null until there have been two readings. */
  cpuShare: number | null;
  descriptors: number | null;
  descriptorLimit: number | null;
}

// The kernel counts in hundredths of a second, so a shorter span says nothing.
const MIN_SPAN_MS = 5000;

/** How hard the tmux server is working. It is read from the process table, so a wedged one can be measured. */
export class ServerMeter {
  private last: { pid: number; at: number; cpuSeconds: number } | null = null;
  private cpuShare: number | null = null;

  async read(table: ProcessTable, pid: number): Promise<ServerLoad> {
    const { cpuSeconds, descriptors, descriptorLimit } = await table.usage(pid);
    const at = performance.now();
    const last = this.last?.pid === pid ? this.last : null;
    if (!last || at - last.at >= MIN_SPAN_MS) {
      this.cpuShare = last && ((cpuSeconds - last.cpuSeconds) * 1000) / (at - last.at);
      this.last = { pid, at, cpuSeconds };
    }
    return { cpuShare: this.cpuShare, descriptors, descriptorLimit };
  }
}

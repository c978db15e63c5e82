/** A pid alone can be reused, and a start time alone repeats after a reboot. */
export interface ProcessIdentity {
  bootId: string;
  pid: number;
  startTime: string;
}

export interface ProcessInfo {
  pid: number;
  parent: number;
  group: number;
  startTime: string;
  name: string;
  stopped: boolean;
  /** It loses its terminal when its pane closes. */
  hasTerminal: boolean;
  /** See `markFor`. */
  mark: string | null;
}

export interface Executable {
  /** Where the program was when it started. */
  path: string;
  /** A path that runs that very build now, even if it has been replaced since. */
  pinned: string;
}

export interface ResourceUsage {
  cpuSeconds: number;
  descriptors: number | null;
  descriptorLimit: number | null;
}

/** All that depends on the operating system. A look that fails throws; it never says "no such process". */
export interface ProcessTable {
  bootId(): string;
  /** Null if there is no such process, or only its corpse. */
  inspect(pid: number): Promise<ProcessInfo | null>;
  list(): Promise<ProcessInfo[]>;
  /** Whether any process bears the mark that `first` began with. Null unless that is much quicker to tell than `list`. */
  isMarkAlive(mark: string, first: ProcessIdentity): boolean | null;
  executable(pid: number): Promise<Executable>;
  usage(pid: number): Promise<ResourceUsage>;
  /** Shell code that sets `started` to one line about the shell itself, for `parseStartTime`. */
  readonly shellStartTime: string;
  parseStartTime(started: string): string;
}

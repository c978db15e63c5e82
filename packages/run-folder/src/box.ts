import type { Network } from "@warden/protocol";
import type { Address } from "./gateway.ts";

/** Where a sandbox on the daemon's machine finds what is its own. None of it tells of the data directory. */
export const INSIDE = {
  clone: "/workspace",
  home: "/warden/home",
  scratch: "/warden/tmp",
  attachments: "/warden/attachments",
  api: "/warden/api",
  gateway: "/warden/gateway",
  relay: "/warden/relay",
} as const;

/** How the runner encloses each process that it starts for the work. */
export interface Box {
  /** Outer ones first. */
  mounts: Mount[];
  /** Folders that have another path inside. Arguments and variables that name them are rewritten. */
  moved: Bind[];
  /** The temporary folders among the mounts. Without its mount, each is an empty one that goes with the process. */
  lasting?: string[];
  network: Network;
  /** Folders for the front of its PATH. */
  searchPath: string[];
  /** Left out unless it has a gateway and a network of its own. */
  relay?: Relay;
  engine: BwrapEngine | DockerEngine;
}

/** The program that listens on a sandbox's own loopback before the work starts. */
export interface Relay {
  argv: string[];
  /** Where it listens: for the gateway, and then for each port that is forwarded. */
  addresses: [gateway: Address, ...forwards: Address[]];
}

export type Mount = Bind | { kind: "empty"; target: string };

export interface Bind {
  kind: "read" | "write";
  source: string;
  target: string;
}

export interface BwrapEngine {
  kind: "bwrap";
  program: string;
  /** Runs what follows it with the signals that bwrap ignores back at their defaults. */
  signalReset: string[];
  /** Left out if this machine gives the daemon none. */
  cgroup?: Cgroup;
}

export interface Limits {
  memory: number;
  cpus: number;
  pids: number;
}

export type LimitName = keyof Limits;

/** `command` runs what follows it in a scope of the user's systemd. `folders` has one for each hierarchy. */
export type Cgroup = { limits: Limits } & (
  | { kind: "scope"; command: string[] }
  | { kind: "folders"; folders: CgroupFolder[] }
);

export interface CgroupFolder {
  folder: string;
  version: 1 | 2;
  limited: LimitName[];
}

export interface DockerEngine {
  kind: "docker";
  socket: string;
  labels: Record<string, string>;
  image: string;
  user: { uid: number; gid: number };
  limits: Limits;
}

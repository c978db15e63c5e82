import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { WardenError } from "./errors.ts";

/** Where everything of one installation lives. */
export interface DataDir {
  root: string;
  config: string;
  token: string;
  namedTokens: string;
  /** The browsers that are logged in. */
  sessions: string;
  /** Signs the tokens of runs. */
  runTokenKey: string;
  daemonLog: string;
  /** There only while a daemon that is starting verifies its store. */
  startProgress: string;
  auditLog: string;
  lock: string;
  store: string;
  repairJournal: string;
  /** These three are only for a store in Postgres. */
  storeBinding: string;
  storeMark: string;
  refusedWrite: string;
  runs: string;
  /** The daily budgets, for the runners on this machine. */
  budgets: string;
  environments: string;
  /** The credentials and variables of projects and schedules. */
  secrets: string;
  workspaces: string;
  /** What `exec`, `shell` and editors need while they are in a workspace. */
  visits: string;
  /** Private copies of the repositories that were given by URL. */
  mirrors: string;
  archive: string;
  /** The copies of warden that the daemon and its runs are loaded from. */
  builds: string;
  /** A copy of Node for containers, if the daemon is in one itself. */
  relay: string;
  tmuxConfig: string;
  /** What the daemon has notified of, and what `doctor --notify` has. */
  notifyLedger: string;
  doctorLedger: string;
  serviceEnvironment: string;
  /** The data directory itself, unless its path is too long for a socket. */
  sockets: string;
  daemonSocket: string;
  /**
   * The socket for runs, which requires a token. It is alone in its folder, which a sandbox can mount and which
   * outlasts a daemon.
   */
  runSocket: string;
  tmuxSocket: string;
}

// macOS allows 103 bytes and Linux 107. Node cuts a longer path silently.
const MAX_SOCKET_PATH = 103;
// The longest of the sockets' names.
const RUN_SOCKET = "api/run.sock";

export function locateDataDir(chosen?: string, env: NodeJS.ProcessEnv = process.env): DataDir {
  // No shell expands the ~ of `--data-dir=~/fleet`, or one in a service's environment.
  const given = (chosen || env.WARDEN_DATA_DIR || "~/.warden").replace(/^~(?=\/|$)/, () => os.homedir());
  const root = resolveLinks(path.resolve(given));
  const inRoot = (name: string): string => path.join(root, name);
  const sockets = Buffer.byteLength(inRoot(RUN_SOCKET)) <= MAX_SOCKET_PATH ? root : shortFolderFor(root);
  return {
    root,
    config: inRoot("config.yaml"),
    token: inRoot("token"),
    namedTokens: inRoot("tokens.json"),
    sessions: inRoot("sessions.json"),
    runTokenKey: inRoot("run-token.key"),
    daemonLog: inRoot("daemon.log"),
    startProgress: inRoot("starting"),
    auditLog: inRoot("audit.log"),
    lock: inRoot(".agents-store.lock"),
    store: inRoot("agents-db"),
    repairJournal: inRoot("repair-journal.json"),
    storeBinding: inRoot("postgres.json"),
    storeMark: inRoot("postgres-writes.json"),
    refusedWrite: inRoot("postgres-undo.json"),
    runs: inRoot("runs"),
    budgets: inRoot("budgets.json"),
    environments: inRoot("environments"),
    secrets: inRoot("secrets"),
    workspaces: inRoot("workspaces"),
    visits: inRoot("visits"),
    mirrors: inRoot("mirrors"),
    archive: inRoot("archive"),
    builds: inRoot("builds"),
    relay: inRoot("relay"),
    tmuxConfig: inRoot("tmux.conf"),
    notifyLedger: inRoot("notify.json"),
    doctorLedger: inRoot("notify-doctor.json"),
    serviceEnvironment: inRoot("service.env"),
    sockets,
    daemonSocket: path.join(sockets, "daemon.sock"),
    runSocket: path.join(sockets, RUN_SOCKET),
    tmuxSocket: path.join(sockets, "tmux.sock"),
  };
}

/**
 * The folder beside a workspace with the temporary folders in which its run may make other worktrees. A sandbox's file is at
 * the path at which the sandbox saw it. The folder goes when the workspace does.
 */
export function outsideOf(workspace: string): string {
  return `${workspace}.outside`;
}

/** Anyone can make a folder in /tmp, and a socket in someone else's would be handed the caller's secrets. */
export function assertSocketsArePrivate(dataDir: DataDir): void {
  if (dataDir.sockets === dataDir.root) return;
  const folder = fs.lstatSync(dataDir.sockets, { throwIfNoEntry: false });
  if (!folder) return;
  const owner = fs.statSync(dataDir.root, { throwIfNoEntry: false })?.uid;
  const trusted = folder.uid === owner || folder.uid === process.getuid?.();
  if (folder.isDirectory() && trusted && (folder.mode & 0o077) === 0) return;
  throw new WardenError(
    "forbidden",
    `${dataDir.sockets}, which holds the sockets of ${dataDir.root}, is not private to its owner`,
    "remove that folder, or use a data directory with a shorter path",
  );
}

// TMPDIR is not used, because the daemon and its clients must agree on the place whatever their environments.
function shortFolderFor(root: string): string {
  // node:crypto is loaded here, since every command pays for what this module imports.
  const { createHash } = process.getBuiltinModule("node:crypto");
  return `/tmp/warden-${createHash("sha256").update(root).digest("hex").slice(0, 20)}`;
}

/** Two spellings of one directory must name one installation, also before it exists. */
function resolveLinks(target: string): string {
  try {
    return fs.realpathSync.native(target);
  } catch {
    const parent = path.dirname(target);
    return parent === target ? target : path.join(resolveLinks(parent), path.basename(target));
  }
}

import type { Environment } from "@warden/protocol";
import type { LoginSource, ModelRoute } from "./model-route.ts";

/** How a harness reaches its provider, and how it is led there through the gateway. */
export interface Account {
  /** The folder of its own files: under HOME, unless the variable names another. */
  folder: { path: string; variable: string };
  /** The files in that folder that may hold a key. */
  secretFiles: readonly string[];
  /** The keys that it keeps in a file which is elsewhere, or too large to be searched whole. */
  otherKeys?(env: Environment): { field: string; file: string; value: string }[];
  /** The folder in it that `resumeSession` needs. */
  conversations: string;
  /** The variables with a key that its provider's SDK reads too, and so are fronted in any agent's sandbox. */
  sharedKeys: readonly string[];
  /** The harness may work in `trustedFolders` without asking. */
  forSandbox(user: UserSetup, trustedFolders: string[]): Promise<SandboxAccess>;
  /** Its routes have no keys, since the work keeps its own. Null unless the user has an API key for it. */
  forLocal(user: UserSetup, cwd: string): Promise<Lead | null>;
  /** Arguments that put a folder first on its shell's PATH, for a harness whose shell does not keep the one that it gets. */
  putOnPath?(first: string, env: Environment): string[];
  login: Login;
  /** Set if only the gateway can count what it spends. It says what the user must do for it to be led there. */
  toBeCounted?: string;
}

export interface UserSetup {
  /** The variables with which the harness would run on the host. */
  env: Environment;
  /** Those that a program on the host may be given. They lack what was given for a sandbox, such as NODE_OPTIONS. */
  hostEnv: Environment;
  /** The harness on the host, if it is there and may be asked. */
  program: string | null;
  model: string | null;
  /** False for a harness that the run's agent might start in its shell. */
  isOwn: boolean;
}

/** What takes a harness's requests to the gateway. */
export interface Lead {
  routes: ModelRoute[];
  env: Environment;
  /** For the run's own harness. One that the agent starts gets them from a program in `files`. */
  args: string[];
  /** For the gateway's folder. */
  files: Record<string, string>;
  /** A proxy or a certificate authority that the harness's own settings name. */
  outbound?: Environment;
}

/** All that a sandbox gets of an account. No real key is in `env` or `home`, unless `exposed` says so. */
export interface SandboxAccess extends Lead {
  /** The files of its home, by relative path. */
  home: Record<string, string>;
  /** Variables that stay out even if they are given. */
  withheld: string[];
  /** Each is `HOST[:PORT]`. The harness must reach these directly. */
  trustedHosts: string[];
  /** It calls these by itself, and does without them. */
  quietHosts: string[];
  /**
   * What keeps it from calling GitHub by itself, where that would be refused. GitHub is no quiet host, since a refusal of
   * the agent's own request there must be seen.
   */
  withoutGitHub: Pick<Lead, "env" | "args">;
  /** The name of a provider that cannot be fronted, whose credential goes in. */
  exposed: string | null;
}

/** A subscription's login, on the host. */
export interface Login {
  /** Null if the user has logged out. */
  read(source: LoginSource): AccessToken | null;
  /** Takes the lock, and renews the login if `isStale` still holds. No error may quote a token. */
  renew(source: LoginSource, renewal: Renewal): Promise<void>;
}

export interface AccessToken {
  value: string;
  /** In milliseconds since the epoch. Null if it does not say. */
  expiresAt: number | null;
}

export interface Renewal {
  isStale(): boolean;
  outbound: Environment;
}

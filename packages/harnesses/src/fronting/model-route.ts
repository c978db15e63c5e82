import type { Environment } from "@warden/protocol";
import type { Prices } from "@warden/settings";

/** One provider's API, which the gateway serves under `/ID`. */
export interface ModelRoute {
  /** It is made anew for each attempt and cannot be guessed, so it is also the token that admits a request. */
  id: string;
  /** The base URL that takes the place of `ORIGIN/ID`. */
  upstream: string;
  /** What the paths under it may start with. Left out for any. A login can do more at its provider than ask a model. */
  paths?: string[];
  keys: FrontedKey[];
  /** The run's own harness uses it, and reports what it spends there too. */
  isOwn: boolean;
  /** The header in which that harness names its conversation. */
  sessionHeader?: string;
  /** What that harness knows of this provider's prices. The config's come first. */
  prices?: Prices;
}

/** Where one of `headers` is exactly the placeholder, alone or after `Bearer`, the gateway puts the key in its place. */
export interface FrontedKey {
  placeholder: string;
  /** In lower case. A provider may quote any other header in an error, so the key goes into none but these. */
  headers: string[];
  source: KeySource;
}

/** Only a fixed key can be used away from the user's machine. */
export type KeySource = { kind: "fixed"; value: string } | KeyCommand | LoginSource;

/** A shell command of the user's that prints the key. */
export interface KeyCommand {
  kind: "command";
  command: string;
  cwd: string;
  env: Environment;
  /** How long what it has printed is used. */
  keptMs: number;
}

/** A subscription's login, which stays in the harness's own file on the host. */
export interface LoginSource {
  kind: "login";
  harness: string;
  file: string;
  /** The user's variables that its renewal heeds. */
  env: Environment;
  /** The command that renews it outside the run. Without one, the process that needs it does. */
  renewer?: string[];
  /** For a file that has the logins of several providers. */
  provider?: string;
  /** For a harness that renews a login itself. */
  program?: string | null;
}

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

export type KeySource = { kind: "fixed"; value: string };

export interface Outgoing {
  method: string;
  path: string;
  headers: Record<string, string>;
  body: string | undefined;
  signal: AbortSignal | undefined;
}

export interface Incoming {
  status: number;
  header(name: string): string | undefined;
  /** Throws `daemon_unreachable` if it is cut off. */
  body: AsyncIterable<Uint8Array>;
}

/** Carries one request to the daemon. Throws `daemon_unreachable`. */
export type Transport = (request: Outgoing) => Promise<Incoming>;

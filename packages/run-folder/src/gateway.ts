/** Holds the `GatewayPlan` as JSON, since that has keys. The runner does not pass it on to the work. */
export const GATEWAY_VARIABLE = "WARDEN_GATEWAY";

/**
 * Only the runner knows these. It puts the gateway's origin, and the path by which the work finds the gateway's folder,
 * in their place in the work's variables and in a `GatewayTask`.
 */
export const GATEWAY_ORIGIN = "http://gateway.warden.invalid";
export const GATEWAY_FOLDER = "/folder.warden.invalid";

/** What leads the work to its gateway, besides its variables. None of it is secret. */
export interface GatewayTask {
  /** They go before the harness's other arguments. */
  args: string[];
  /** For the gateway's folder, by relative path. Those in `bin/` are programs, and come first on the work's PATH. */
  files: Record<string, string>;
  /** Ports of this machine's loopback that a sandbox with a network of its own finds at the same address. */
  forwards: Address[];
}

export interface Address {
  host: string;
  port: number;
  /** The name by which this machine reaches a forwarded port, if that is not `host`. */
  name?: string;
}

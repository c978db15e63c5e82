import { formatHostRule, type HostRule, isAddress, isLoopbackHost } from "@warden/base";
import type { Address } from "@warden/run-folder";

export const LOOPBACK = ["localhost", "127.0.0.1", "::1"];

/** A sandbox has no right to listen on a lower port. */
const LOWEST_PORT = 1024;

export function isOnLoopback({ host }: HostRule): boolean {
  return isLoopbackHost(host);
}

/** Whether a sandbox with a list finds it on its own loopback. It reaches all else through the proxy. */
export function isForwardable({ host, port }: HostRule): boolean {
  return (host === "localhost" || host === "127.0.0.1") && port !== null && port >= LOWEST_PORT;
}

/** The names that mean the sandbox itself. One that also leads to a host which is not forwarded is left to the proxy. */
export function ownLoopback(reached: HostRule[]): string[] {
  // Many a dev server prints its address as 0.0.0.0.
  return [...LOOPBACK, "0.0.0.0"].filter((name) =>
    reached.every((rule) => rule.host !== name || isForwardable(rule)),
  );
}

/** Gives each address once. The rules are for this machine's loopback. */
export function forwardsFor(rules: HostRule[]): Address[] {
  const forwards = rules.flatMap(({ host, port }): Address[] => {
    if (port === null) return [];
    // A server on `localhost` may listen on ::1 alone, so this machine goes by the name.
    return [isAddress(host) ? { host, port } : { host: "127.0.0.1", port, name: host }];
  });
  return [...new Map(forwards.map((forward) => [formatHostRule(forward), forward])).values()];
}

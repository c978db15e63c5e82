import type { LookupAddress } from "node:dns";
import { coversHost, formatHostRule, type HostRule, isAddress } from "@warden/base";
import type { HostRefusal, HostRules } from "../plan.ts";
import { isPublicAddress } from "./addresses.ts";

type Target = HostRule & { port: number };

export type Verdict = { refusal: HostRefusal } | { refusal?: undefined; addresses?: LookupAddress[] };

export interface Surroundings {
  resolve(name: string): Promise<LookupAddress[]>;
  ownAddresses: string[];
}

const USUAL_PORTS = [80, 443];

/** A name that is not on the list is never resolved, since a look-up can carry data out too. */
export async function judgeHost(rules: HostRules, target: Target, around: Surroundings): Promise<Verdict> {
  const isIn = (list: HostRule[], host = target.host): boolean =>
    list.some((rule) => coversHost(rule, { ...target, host }));
  const refusal = (why: string, needed: HostRule): Verdict => {
    const text = `${formatHostRule(target)} ${why}; --allow-host ${formatHostRule(needed)} allows it`;
    return { refusal: { target: formatHostRule(target), text, rule: needed, isQuiet: isIn(rules.quiet) } };
  };

  if (isIn(rules.trusted)) return {};
  if (!isIn(rules.allowed)) {
    const needsPort = isAddress(target.host) || !USUAL_PORTS.includes(target.port);
    return refusal("is not an allowed host", { host: target.host, port: needsPort ? target.port : null });
  }
  if (isAddress(target.host)) return {};

  const found = await around.resolve(target.host);
  const addresses = found.filter(
    ({ address }) => isPublicAddress(address, around.ownAddresses) || isIn(rules.allowed, address),
  );
  const first = found.find(({ family }) => family === 4) ?? found[0];
  if (addresses.length > 0 || !first) return { addresses };
  return refusal(`leads to ${first.address}, which is not a public address`, {
    ...target,
    host: first.address,
  });
}

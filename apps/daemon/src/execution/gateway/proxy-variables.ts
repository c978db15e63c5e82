import { type HostRule, hostRuleOf } from "@warden/base";
import type { Environment } from "@warden/protocol";

const PROXY = /^((https?|all)_proxy|(HTTPS?|ALL)_PROXY)$/;
const EXEMPTIONS = ["no_proxy", "NO_PROXY"];
const SOCKS_PORT = 1080;

export function proxyVariablesOf(env: Environment): Environment {
  return Object.fromEntries(
    Object.entries(env).filter(([name]) => PROXY.test(name) || EXEMPTIONS.includes(name)),
  );
}

/** Where the proxies that the variables name listen. */
export function proxiesIn(env: Environment): HostRule[] {
  return Object.entries(env).flatMap(([name, value]) => {
    const address = value.includes("://") ? value : `http://${value}`;
    if (!PROXY.test(name) || !URL.canParse(address)) return [];
    const url = new URL(address);
    const isUsualSocks = url.protocol.startsWith("socks") && url.port === "";
    return { ...hostRuleOf(url), ...(isUsualSocks && { port: SOCKS_PORT }) };
  });
}

/** Some programs read only the small letters, and others only the capitals. */
export function inBothCases(env: Environment): Environment {
  return Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) => [name, name.toUpperCase()].map((each) => [each, value])),
  );
}

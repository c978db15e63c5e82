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

/** The user's proxy could not reach the gateway, which listens on the work's own loopback. */
export function withGatewayExempt(env: Environment): Environment {
  const exempt = env.no_proxy || env.NO_PROXY || "";
  if (proxiesIn(env).length === 0 || exempt === "*") return env;
  return { ...env, ...inBothCases({ no_proxy: [exempt, "127.0.0.1"].filter(Boolean).join(",") }) };
}

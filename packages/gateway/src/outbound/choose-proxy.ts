import { isAddress, parseHostRule } from "@warden/base";
import type { Route } from "@warden/http";
import ipaddr from "ipaddr.js";

type Target = { host: string; port: number };

/** The user's proxy for that target, or null to go there directly. */
export function proxyFor(route: Route | null, target: Target, isSecure: boolean): URL | null {
  const proxy = route && ((isSecure && route.httpsProxy) || route.httpProxy);
  if (!proxy || route.noProxy.split(/[\s,]+/).some((entry) => exempts(entry, target))) return null;
  // The message does not quote the address, which may hold a password.
  if (!/^(https?|socks\w*):/i.test(proxy) || !URL.canParse(proxy))
    throw new Error("HTTPS_PROXY or HTTP_PROXY is not the URL of an HTTP or SOCKS proxy");
  return new URL(proxy);
}

/** An entry of `no_proxy`, as curl and Go read it. */
function exempts(entry: string, { host, port }: Target): boolean {
  if (entry === "*" || entry === host) return true;
  if (ipaddr.isValidCIDR(entry)) {
    const [range, address] = [ipaddr.parseCIDR(entry), isAddress(host) && ipaddr.parse(host)];
    return address && address.kind() === range[0].kind() && address.match(range);
  }
  const rule = parseHostRule(entry.replace(/^\*?\./, ""));
  if (!rule || (rule.port !== null && rule.port !== port)) return false;
  return host === rule.host || host.endsWith(`.${rule.host}`);
}

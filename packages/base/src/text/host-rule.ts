/** A host as `--allow-host` names it. Names are in lower case, and an IPv6 address has no brackets. */
export interface HostRule {
  /** A name, an address, or `*.` and a domain. */
  host: string;
  /** Null for any. */
  port: number | null;
}

const RULE = /^(\*\.)?(\[[\da-f:.]+\]|[^\s:/?#@\\*[\]%]+)(?::(\d{1,5}))?$/i;
const NAME = /^[\w-]+(\.[\w-]+)*$/;
const HIGHEST_PORT = 65_535;

/** Null if it is not `HOST[:PORT]`. Each way to write one name or address gives the same rule. */
export function parseHostRule(text: string): HostRule | null {
  const [, wildcard = "", written, digits] = RULE.exec(text.trim()) ?? [];
  const port = digits === undefined ? null : Number(digits);
  if (written === undefined || !URL.canParse(`http://${written}`)) return null;
  if (port !== null && (port < 1 || port > HIGHEST_PORT)) return null;
  const host = hostOf(new URL(`http://${written}`));
  if (isAddress(host) ? wildcard !== "" : !NAME.test(host)) return null;
  return { host: wildcard + host, port };
}

/** For hosts that have been checked already. */
export function parseHostRules(texts: string[]): HostRule[] {
  return texts.flatMap((text) => parseHostRule(text) ?? []);
}

export function formatHostRule({ host, port }: HostRule): string {
  const name = host.includes(":") ? `[${host}]` : host;
  return port === null ? name : `${name}:${port}`;
}

/** The one host and port that a URL leads to. */
export function hostRuleOf(url: URL): HostRule & { port: number } {
  return { host: hostOf(url), port: Number(url.port || (url.protocol === "https:" ? 443 : 80)) };
}

/** Whether `rule` allows all that `other` does. `*.example.com` covers the names under that domain, and not itself. */
export function coversHost(rule: HostRule, other: HostRule): boolean {
  if (rule.port !== null && rule.port !== other.port) return false;
  return rule.host.startsWith("*.") ? other.host.endsWith(rule.host.slice(1)) : rule.host === other.host;
}

/** For the host of a rule. */
export function isAddress(host: string): boolean {
  return host.includes(":") || /^\d+(\.\d+){3}$/.test(host);
}

function hostOf({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$|\.$/g, "");
}

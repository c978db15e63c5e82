import { formatHostRule, hostRuleOf, parseHostRule } from "./host-rule.ts";

const HINT = "must be HOST or HOST:PORT, such as example.com, *.example.com or 127.0.0.1:5432";

/** Says why the text cannot be an allowed host and what to give in its place, or gives null if it can. */
export function allowedHostProblem(text: string): string | null {
  const rule = parseHostRule(text);
  if (rule) {
    if (!isLocalName(rule.host)) return null;
    const address = rule.port === null ? "127.0.0.1:PORT" : `127.0.0.1:${rule.port}`;
    return `must name this machine by its loopback address: give ${address}`;
  }
  if (/^\*(:\d+)?$/.test(text.trim())) return "cannot stand for every host: give --network open for that";
  if (text.includes(",")) return "must be one host: give each by itself";
  const host = hostInUrl(text.trim());
  return host === null ? HINT : `must be a host and not a URL: give ${host}`;
}

/** Whether a connection to the host of a rule stays on the machine that makes it. */
export function isLoopbackHost(host: string): boolean {
  return isLocalName(host) || /^(127(\.\d+){3}|::1|::ffff:(7f[\da-f]{2}:[\da-f]+|0:0))$/.test(host);
}

/** These lead to this machine without being a loopback address. */
function isLocalName(host: string): boolean {
  return /(^|\.)localhost$/.test(host) || host === "0.0.0.0" || host === "::";
}

function hostInUrl(text: string): string | null {
  // Without a scheme, 10.0.0.0/8 is a range, for which no one host will do.
  if (!text.includes("/") || /^[\d.]+\/\d+$/.test(text)) return null;
  const written = text.includes("://") ? text : `https://${text}`;
  if (!URL.canParse(written)) return null;
  const url = new URL(written);
  const { host, port } = hostRuleOf(url);
  const needsPort = url.port !== "" || (isLoopbackHost(host) && url.protocol.startsWith("http"));
  const rule = formatHostRule({
    host: isLocalName(host) ? "127.0.0.1" : host,
    port: needsPort ? port : null,
  });
  return parseHostRule(rule) && rule;
}

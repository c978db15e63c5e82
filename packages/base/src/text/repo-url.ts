import { badInput } from "../errors.ts";

const WITH_SCHEME = /^[a-z][a-z\d+.-]*:\/\//i;
// As git reads it: a colon before any slash.
const SCP_LIKE = /^(?:[^/]*@)?([^/:@]+):(.*)$/s;
// `https://me:12/34@host` parses, as the host `me` with the password in its path.
const STRAY_PASSWORD = /^[^/]*\/\/[^/\\?#:]*:[^/\\?#]*[/\\?#].*@/s;

/** Whether git would take this for a remote rather than a path. */
export function isRepoUrl(repo: string): boolean {
  return WITH_SCHEME.test(repo) || SCP_LIKE.test(repo);
}

/** The form that may be stored and shown. Over HTTP the user's name goes too, since it can be the token. */
export function publicRepo(repo: string): string {
  if (!WITH_SCHEME.test(repo)) return repo;
  const url = parseUrl(repo);
  const given = url.href;
  if (!url.protocol.includes("ssh")) url.username = "";
  url.password = "";
  url.search = "";
  return url.href === given ? repo : url.href;
}

/** Where a URL leads, whatever its scheme and user. The host of a `file:` URL is empty. */
export function repoAddress(repo: string): { host: string; path: string } {
  if (!WITH_SCHEME.test(repo)) {
    const [, host = "", path = ""] = SCP_LIKE.exec(repo) ?? [];
    return { host: host.toLowerCase(), path };
  }
  const url = parseUrl(repo);
  // A forge's SSH port says nothing about which repository is meant.
  const host = url.protocol.startsWith("http") ? url.host : url.hostname;
  return { host: host.toLowerCase(), path: url.pathname.replace(/(%[\da-f]{2})+/gi, decodeBytes) };
}

function decodeBytes(escapes: string): string {
  return new TextDecoder().decode(Uint8Array.from(escapes.split("%").slice(1), (hex) => parseInt(hex, 16)));
}

function parseUrl(repo: string): URL {
  if (URL.canParse(repo) && !STRAY_PASSWORD.test(repo)) return new URL(repo);
  // Not quoted: it may hold a token.
  throw badInput(
    "the repository's URL is not valid",
    "correct it; a / or # in its password, or an @ in its path, must be percent-encoded",
  );
}

import { badInput, isRepoUrl, messageOf, repoAddress, WardenError } from "@warden/base";
import type { Fetch } from "@warden/http";
import type { ForgeKind, ForgeSite } from "./forge.ts";
import { ForgeError } from "./forge-error.ts";
import { isGitea } from "./is-gitea.ts";

type Named = ForgeKind | "forgejo";

/** What the user has said of the forge. */
export interface ForgeHints {
  kind: Named | null;
  /** By the host in a remote's URL. */
  hosts: Record<string, { kind: Named; url?: string | undefined }>;
  /** The path or URL of the project whose remote this is, if it is a project's. */
  project: string | null;
  /** What ssh connects to, by the URL of each remote that is reached over SSH. */
  sshHosts?: ReadonlyMap<string, string | null>;
}

/** Its kind is null where neither the host nor the hints tell it. */
export type Located = Omit<ForgeSite, "kind"> & { kind: ForgeKind | null };

/** Where on a forge a remote's URL leads. */
export function locateSite(remoteUrl: string, hints: ForgeHints): Located | null {
  if (!isRepoUrl(remoteUrl)) return null;
  const { path } = repoAddress(remoteUrl);
  const host = hostOf(remoteUrl, hints);
  const [repo, owner, ...above] = path
    .replace(/\.git\/?$/, "")
    .split("/")
    .filter(Boolean)
    .reverse();
  if (host === "" || repo === undefined || owner === undefined) return null;

  const configured = entryOf(remoteUrl, hints);
  const named = hints.kind ?? configured?.kind ?? kindByName(host);
  const derived = /^https?:/i.test(remoteUrl)
    ? [new URL(remoteUrl).origin, ...above.reverse()].join("/")
    : `https://${host === "ssh.github.com" ? "github.com" : host}`;
  return {
    kind: named === "forgejo" ? "gitea" : named,
    url: (configured?.url ?? derived).replace(/\/$/, ""),
    owner,
    repo,
  };
}

/** The entry of `git.forges` for a remote. One for an SSH alias comes before one for the host behind it. */
export function entryOf(remoteUrl: string, hints: ForgeHints): ForgeHints["hosts"][string] | undefined {
  const names = [repoAddress(remoteUrl).host, hostOf(remoteUrl, hints)];
  const name = names.find((each) => Object.hasOwn(hints.hosts, each));
  return name === undefined ? undefined : hints.hosts[name];
}

export function requireSite(remoteUrl: string, hints: ForgeHints): Located {
  const site = locateSite(remoteUrl, hints);
  if (site) return site;
  throw badInput(
    `${remoteUrl} is not a repository on a forge, so it can have no pull request`,
    "push without --pr, or use a remote on GitHub, Gitea or Forgejo",
  );
}

/** Asks the server itself, if nothing else tells its kind. */
export async function identifySite(remoteUrl: string, hints: ForgeHints, fetch: Fetch): Promise<ForgeSite> {
  const site = requireSite(remoteUrl, hints);
  if (site.kind) return { ...site, kind: site.kind };
  const isOne = await isGitea(site.url, fetch).catch((error: Error) => {
    throw new ForgeError(site, null, { status: null, message: messageOf(error.cause ?? error) });
  });
  if (isOne) return { ...site, kind: "gitea" };
  throw new WardenError(
    "git_failed",
    `it is not known what kind of forge ${site.url} is`,
    "name it with `warden project set NAME --forge KIND`, or under git.forges in config.yaml",
  );
}

/** GitHub's own hosts, as against an Enterprise Server. */
export function isGitHubCloud(url: string): boolean {
  return /^https:\/\/(github\.com|[^/]+\.ghe\.com)$/.test(new URL(url).origin);
}

/**
 * A name with no dot is an SSH alias. A full name gives way only to a host that is known as a forge, since ssh may reach
 * a forge by an address or a tunnel that serves no web pages.
 */
function hostOf(remoteUrl: string, { hosts, sshHosts }: ForgeHints): string {
  const written = repoAddress(remoteUrl).host;
  const real = sshHosts?.get(remoteUrl);
  const isKnown = (host: string): boolean => kindByName(host) !== null || Object.hasOwn(hosts, host);
  return real && (!written.includes(".") || (!isKnown(written) && isKnown(real))) ? real : written;
}

function kindByName(host: string): ForgeKind | null {
  if (/^(ssh\.)?github\.com$|\.ghe\.com$/.test(host)) return "github";
  return host === "codeberg.org" || host === "gitea.com" ? "gitea" : null;
}

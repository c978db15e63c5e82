import { badInput, isRepoUrl, repoAddress, WardenError } from "@warden/base";
import type { ForgeKind, ForgeSite } from "./forge.ts";
import { isGitea } from "./gitea.ts";

type Named = ForgeKind | "forgejo";

/** What the user has said of the forge. */
export interface ForgeHints {
  kind: Named | null;
  /** By the host in a remote's URL. */
  hosts: Record<string, { kind: Named; url?: string | undefined }>;
  /** The path or URL of the project whose remote this is, if it is a project's. */
  project: string | null;
}

/** Its kind is null where neither the host nor the hints tell it. */
export type Located = Omit<ForgeSite, "kind"> & { kind: ForgeKind | null };

/** Where on a forge a remote's URL leads. */
export function locateSite(remoteUrl: string, hints: ForgeHints): Located | null {
  if (!isRepoUrl(remoteUrl)) return null;
  const { host, path } = repoAddress(remoteUrl);
  const [repo, owner, ...above] = path
    .replace(/\.git\/?$/, "")
    .split("/")
    .filter(Boolean)
    .reverse();
  if (host === "" || repo === undefined || owner === undefined) return null;

  const configured = Object.hasOwn(hints.hosts, host) ? hints.hosts[host] : undefined;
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

export function requireSite(remoteUrl: string, hints: ForgeHints): Located {
  const site = locateSite(remoteUrl, hints);
  if (site) return site;
  throw badInput(
    `${remoteUrl} is not a repository on a forge, so it can have no pull request`,
    "push without --pr, or use a remote on GitHub, Gitea or Forgejo",
  );
}

/** Asks the server itself, if nothing else tells its kind. */
export async function identifySite(remoteUrl: string, hints: ForgeHints): Promise<ForgeSite> {
  const site = requireSite(remoteUrl, hints);
  const kind = site.kind ?? ((await isGitea(site.url)) ? "gitea" : null);
  if (kind) return { ...site, kind };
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

function kindByName(host: string): ForgeKind | null {
  if (/^(ssh\.)?github\.com$|\.ghe\.com$/.test(host)) return "github";
  return host === "codeberg.org" || host === "gitea.com" ? "gitea" : null;
}

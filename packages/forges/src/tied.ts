import { badInput, isRepoUrl, repoAddress, type WardenError } from "@warden/base";
import { entryOf, type ForgeHints, isGitHubCloud, type Located, locateSite } from "./site.ts";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/**
 * Whether the user has said that their token may go to `address`, which is a remote's URL or that of its forge. A
 * variable such as GITEA_TOKEN names no host, and any server can claim to be a Gitea.
 */
export function isTied(address: string, remoteUrl: string, hints: ForgeHints): boolean {
  const { origin, protocol, hostname } = new URL(address);
  if (isGitHubCloud(origin)) return true;
  const { project } = hints;
  // A checkout's remotes are its owner's choice. A URL ties its own scheme and host, and no other spelling of them.
  if (project !== null && (!isRepoUrl(project) || originOf(locateSite(project, hints)?.url) === origin))
    return true;
  const entry = entryOf(remoteUrl, hints);
  if (!entry) return false;
  return protocol === "https:" || LOOPBACK.test(hostname) || originOf(entry.url) === origin;
}

export function notTied(remoteUrl: string, { url, kind }: Located): WardenError {
  const entry = `"${repoAddress(remoteUrl).host}": { kind: ${kind ?? "gitea"}, url: "${url}" }`;
  return badInput(
    `a pull request needs a token, and none of yours is tied to ${url}`,
    `if it is your forge, add the repository with \`warden project add\`, or put \`${entry}\` under git.forges in config.yaml and run \`warden daemon restart\``,
  );
}

function originOf(url: string | undefined): string | null {
  return url === undefined ? null : new URL(url).origin;
}

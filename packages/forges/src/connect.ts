import { badInput, WardenError } from "@warden/base";
import { type Credential, type Environment, type Remote, tokenOf } from "@warden/git";
import { outboundFetch, ROUTE_VARIABLES } from "@warden/http";
import type { Forge } from "./forge.ts";
import { type ForgeHints, identifySite, isGitHubCloud, locateSite, requireSite } from "./site.ts";
import { isTied, notTied } from "./tied.ts";
import { findToken, tokenVariables } from "./token.ts";

/** The forge on which pull requests go into `remote`. Their branches are in `fork`, if they were pushed to another remote. */
export async function connectForge(
  remote: Remote,
  hints: ForgeHints,
  envs: Environment[],
  fork: Remote = remote,
): Promise<Forge> {
  requireForge(remote, hints, fork);
  const fetch = outboundFetch(envs);
  const site = await identifySite(remote.url, hints, fetch);
  const credential = remote.credential ?? fork.credential;
  // A token in the URL is meant for this very repository, so it comes first. A lone name there may be only a user's.
  const isOwnAllowed = !credential?.password && isTied(site.url, remote.url, hints);
  const token = (isOwnAllowed && (await findToken(site, envs))) || (credential && tokenOf(credential));
  if (!token) {
    const gh = site.kind === "github" ? ", or log in with `gh auth login`" : "";
    throw new WardenError(
      "git_failed",
      `there is no token for ${site.url}`,
      `set ${tokenVariables(site)[0]}${gh} (the cockpit and schedules have the daemon's variables)`,
    );
  }
  const source = requireSite(fork.url, hints);
  // Octokit is loaded only when a forge is called.
  const connect =
    site.kind === "gitea" ? (await import("./gitea.ts")).gitea : (await import("./github.ts")).gitHub;
  return connect({ site, token, fetch }, source);
}

/** Of `envs`, only what reaches this forge: its token, unless the remote's URL has one, and the way there. */
export async function forgeVariables(
  remote: Remote,
  hints: ForgeHints,
  envs: Environment[],
): Promise<Record<string, string>> {
  const site = await identifySite(remote.url, hints, outboundFetch([...envs, process.env]));
  const names = [...(remote.credential?.password ? [] : tokenVariables(site)), ...ROUTE_VARIABLES];
  const found = names.map((name) => [name, envs.map((env) => env[name]).find(Boolean)]);
  return Object.fromEntries(found.filter(([, value]) => value));
}

/** Refuses, without asking any server, what `connectForge` would refuse whatever tokens there are. */
export function requireForge(remote: Remote, hints: ForgeHints, fork: Remote = remote): void {
  const site = requireSite(remote.url, hints);
  if (requireSite(fork.url, hints).url !== site.url) {
    throw badInput(
      `the branch is pushed to ${fork.url}, which is not on the forge of ${remote.url}`,
      "push without --pr, or push to a fork on that forge",
    );
  }
  if (!remote.credential && !fork.credential && !isTied(site.url, remote.url, hints))
    throw notTied(remote.url, site);
}

/** The forge's token as a credential for git. With `mayAsk`, a server of unknown kind is asked what it is. */
export async function forgeCredential(
  remoteUrl: string,
  hints: ForgeHints,
  envs: Environment[],
  mayAsk: boolean,
): Promise<Credential | null> {
  const located = /^https?:/i.test(remoteUrl) ? locateSite(remoteUrl, hints) : null;
  if (!located || !(mayAsk || located.kind) || !isTied(remoteUrl, remoteUrl, hints)) return null;
  // git sends it to the remote's own host, which the config may have given another host's API.
  if (isGitHubCloud(located.url) !== isGitHubCloud(remoteUrl)) return null;
  const site = await identifySite(remoteUrl, hints, outboundFetch(envs)).catch(() => null);
  const password = site && (await findToken(site, envs));
  return password ? { username: "x-access-token", password } : null;
}

import { WardenError } from "@warden/base";
import type { Environment } from "@warden/git";
import { type Credential, type Remote, tokenOf } from "@warden/git";
import type { Forge } from "./forge.ts";
import { gitea } from "./gitea.ts";
import { type ForgeHints, identifySite, locateSite } from "./site.ts";
import { findToken, tokenVariables } from "./token.ts";

/** The forge that the remote is on. A token in the remote's URL is meant for this very repository, so it comes first. */
export async function connectForge(remote: Remote, hints: ForgeHints, envs: Environment[]): Promise<Forge> {
  const site = await identifySite(remote.url, hints);
  const { credential } = remote;
  // A lone name in the URL may be a token, or only a user's name.
  const token = credential?.password
    ? tokenOf(credential)
    : ((await findToken(site, envs)) ?? credential?.username);
  if (!token) {
    const gh = site.kind === "github" ? ", or log in with `gh auth login`" : "";
    throw new WardenError(
      "git_failed",
      `there is no token for ${site.url}`,
      `set ${tokenVariables(site)[0]}${gh}`,
    );
  }
  return site.kind === "gitea" ? gitea(site, token) : (await import("./github.ts")).gitHub(site, token);
}

/** The forge's token as a credential for git. With `mayAsk`, a server of unknown kind is asked what it is. */
export async function forgeCredential(
  remoteUrl: string,
  hints: ForgeHints,
  envs: Environment[],
  mayAsk: boolean,
): Promise<Credential | null> {
  if (!mayAsk && !locateSite(remoteUrl, hints)?.kind) return null;
  const site = await identifySite(remoteUrl, hints).catch(() => null);
  const password = site && (await findToken(site, envs));
  return password ? { username: "x-access-token", password } : null;
}

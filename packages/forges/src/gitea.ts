import { messageOf, parseJson } from "@warden/base";
import {
  FORGE_DEADLINE_MS,
  type Forge,
  type ForgeSite,
  type PullRequestReply,
  toPullRequest,
} from "./forge.ts";
import { ForgeError } from "./forge-error.ts";

interface Reply extends PullRequestReply {
  /** `label` still names the branch once that is deleted. */
  head: { label: string; repo_id: number };
  base: { repo_id: number };
}

const EXISTS = 409;

/** Forgejo has the same API. */
export function gitea(site: ForgeSite, token: string): Forge {
  const pulls = `${site.url}/api/v1/repos/${encodeURIComponent(site.owner)}/${encodeURIComponent(site.repo)}/pulls`;

  async function call<Data>(method: string, path: string, body?: object): Promise<Data | null> {
    const { response, text } = await exchange(`${pulls}${path}`, {
      method,
      headers: { authorization: `token ${token}`, "content-type": "application/json" },
      body: body && JSON.stringify(body),
    }).catch((error: Error) => {
      throw new ForgeError(site, token, { status: null, message: messageOf(error.cause ?? error) });
    });
    if (response.status === EXISTS && method === "POST") return null;
    const data = parse(text);
    if (response.ok && data) return data as Data;
    const header = (name: string): string | undefined => response.headers.get(name) ?? undefined;
    throw new ForgeError(site, token, { status: response.status, message: data?.message ?? text, header });
  }

  const page = async (query: string): Promise<Reply[]> =>
    (await call<Reply[]>("GET", `?limit=50&${query}`)) ?? [];

  return {
    // The list cannot be asked for one branch.
    async pullRequestsFrom(branch) {
      const isOurs = ({ head, base }: Reply): boolean =>
        head.label === branch && head.repo_id === base.repo_id;
      for (let number = 1; ; number++) {
        const open = await page(`state=open&page=${number}`);
        if (open.some(isOurs)) return open.filter(isOurs).map(toPullRequest);
        if (open.length === 0)
          return (await page("state=closed&sort=recentupdate")).filter(isOurs).map(toPullRequest);
      }
    },

    async open({ branch, ...proposal }) {
      const reply = await call<Reply>("POST", "", { ...proposal, head: branch });
      return reply && toPullRequest(reply);
    },

    async setBody(number, body) {
      await call("PATCH", `/${number}`, { body });
    },
  };
}

/** Asked without a token, which must not go to a server of unknown kind. */
export async function isGitea(url: string): Promise<boolean> {
  const reply = await exchange(`${url}/api/v1/version`, {}).catch(() => null);
  return typeof parse(reply?.text ?? "")?.version === "string";
}

async function exchange(url: string, init: RequestInit): Promise<{ response: Response; text: string }> {
  const response = await fetch(url, { ...init, signal: AbortSignal.timeout(FORGE_DEADLINE_MS) });
  return { response, text: await response.text() };
}

function parse(text: string): { message?: string; version?: unknown } | null {
  return parseJson(text) ?? null;
}

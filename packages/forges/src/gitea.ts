import { messageOf, parseJson } from "@warden/base";
import {
  FORGE_DEADLINE_MS,
  type Forge,
  type ForgeSite,
  fullNameOf,
  type PullRequest,
  type PullRequestReply,
  type RepositoryName,
  toPullRequest,
} from "./forge.ts";
import { ForgeError } from "./forge-error.ts";

interface Reply extends PullRequestReply {
  head: PullRequestReply["head"] & { repo_id: number };
  base: { repo_id: number };
}

/** Gitea has no field to set: a draft is a pull request whose title begins so. */
const DRAFT_PREFIX = /^(WIP:|\[WIP\])\s*/i;
const EXISTS = 409;

/** Forgejo has the same API. `source` is the repository that the branches are in. */
export function gitea(site: ForgeSite, token: string, source: RepositoryName): Forge {
  const isFork = fullNameOf(source) !== fullNameOf(site);
  const pulls = `${site.url}/api/v1/repos/${encodeURIComponent(site.owner)}/${encodeURIComponent(site.repo)}/pulls`;

  async function call<Data>(method: string, path: string, body?: object): Promise<Data> {
    const { response, text } = await exchange(`${pulls}${path}`, {
      method,
      headers: { authorization: `token ${token}`, "content-type": "application/json" },
      body: body && JSON.stringify(body),
    }).catch((error: Error) => {
      throw new ForgeError(site, token, { status: null, message: messageOf(error.cause ?? error) });
    });
    const data = parse(text);
    if (response.ok && data) return data as Data;
    const header = (name: string): string | undefined => response.headers.get(name) ?? undefined;
    throw new ForgeError(site, token, { status: response.status, message: data?.message ?? text, header });
  }

  const page = (query: string): Promise<Reply[]> => call<Reply[]>("GET", `?limit=50&${query}`);

  return {
    // The list cannot be asked for one branch.
    async pullRequestsFrom(branch) {
      // `label` still names the branch once that is deleted.
      const isOurs = ({ head, base }: Reply): boolean =>
        head.label === branch &&
        (isFork ? head.repo?.full_name.toLowerCase() === fullNameOf(source) : head.repo_id === base.repo_id);
      for (let number = 1; ; number++) {
        const open = await page(`state=open&page=${number}`);
        if (open.some(isOurs)) return open.filter(isOurs).map(fromReply);
        if (open.length === 0)
          return (await page("state=closed&sort=recentupdate")).filter(isOurs).map(fromReply);
      }
    },

    pullRequest: async (number) => fromReply(await call<Reply>("GET", `/${number}`)),

    async open({ branch, base, title, body, draft = false }) {
      const head = isFork ? `${source.owner}:${branch}` : branch;
      return call<Reply>("POST", "", { head, base, title: titleOf(title, draft), body }).then(
        fromReply,
        (error: unknown) =>
          error instanceof ForgeError && error.status === EXISTS ? null : Promise.reject(error),
      );
    },

    async update({ number, isDraft }, { title, body }) {
      return fromReply(
        await call<Reply>("PATCH", `/${number}`, { title: title && titleOf(title, isDraft), body }),
      );
    },
  };
}

function fromReply(reply: Reply): PullRequest {
  const title = reply.title.replace(DRAFT_PREFIX, "");
  return { ...toPullRequest(reply), title, isDraft: title !== reply.title };
}

function titleOf(title: string, isDraft: boolean): string {
  return isDraft ? `WIP: ${title.replace(DRAFT_PREFIX, "")}` : title;
}

/** Asked without a token, which must not go to a server of unknown kind. */
export async function isGitea(url: string): Promise<boolean> {
  const reply = await exchange(`${url}/api/v1/version`, {}).catch(() => null);
  return typeof parse(reply?.text ?? "")?.version === "string";
}

// On a redirect to another origin, `fetch` leaves the token out.
async function exchange(url: string, init: RequestInit): Promise<{ response: Response; text: string }> {
  const response = await fetch(url, { ...init, signal: AbortSignal.timeout(FORGE_DEADLINE_MS) });
  return { response, text: await response.text() };
}

function parse(text: string): { message?: string; version?: unknown } | null {
  return parseJson(text) ?? null;
}

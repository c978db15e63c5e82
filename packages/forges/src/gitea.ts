import { type Connection, createClient } from "./client/create-client.ts";
import {
  type Forge,
  fullNameOf,
  type PullRequest,
  type PullRequestReply,
  type RepositoryName,
  toPullRequest,
} from "./forge.ts";
import { ForgeError } from "./forge-error.ts";
import { giteaComments } from "./gitea/comments.ts";
import { giteaIssues } from "./gitea/issues.ts";
import { withMergedHead } from "./gitea/merged-head.ts";
import { giteaPeople } from "./gitea/people.ts";
import { giteaProgress } from "./gitea/progress.ts";

interface Reply extends PullRequestReply {
  head: PullRequestReply["head"] & { repo_id: number };
  base: { repo_id: number };
}

/** Gitea has no field to set: a draft is a pull request whose title begins so. */
const DRAFT_PREFIX = /^(WIP:|\[WIP\])\s*/i;
const EXISTS = 409;

/** Forgejo has the same API. `source` is the repository that the branches are in. */
export function gitea(connection: Connection, source: RepositoryName): Forge {
  const { site } = connection;
  const isFork = fullNameOf(source) !== fullNameOf(site);
  const api = `${site.url}/api/v1`;
  const octokit = createClient(connection, api);

  async function call<Data>(method: string, path: string, parameters: object = {}): Promise<Data> {
    const route: string = `${method} /repos/{owner}/{repo}/pulls${path}`;
    return (await octokit.request(route, { owner: site.owner, repo: site.repo, ...parameters })).data;
  }

  // Pages are asked for by number, since Gitea's links name its ROOT_URL, which may not be the address in use.
  const page = (query: object): Promise<Reply[]> => call<Reply[]>("GET", "", { limit: 50, ...query });

  return {
    ...giteaProgress(octokit, connection, api),
    ...giteaPeople(octokit, site),
    ...giteaComments(octokit, site),
    ...giteaIssues(octokit, connection),

    // The list cannot be asked for one branch.
    async pullRequestsFrom(branch) {
      // `label` still names the branch once that is deleted.
      const isOurs = ({ head, base }: Reply): boolean =>
        head.label === branch &&
        (isFork ? head.repo?.full_name.toLowerCase() === fullNameOf(source) : head.repo_id === base.repo_id);
      for (let number = 1; ; number++) {
        const open = await page({ state: "open", page: number });
        if (open.some(isOurs)) return open.filter(isOurs).map(fromReply);
        if (open.length === 0)
          return (await page({ state: "closed", sort: "recentupdate" })).filter(isOurs).map(fromReply);
      }
    },

    pullRequest: async (number) =>
      fromReply(await withMergedHead(octokit, site, await call<Reply>("GET", `/${number}`))),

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

import type { Octokit } from "@octokit/core";
import type { Connection } from "../client/create-client.ts";
import { type IssueEvent, type IssueReply, type Issues, onlyLabelled, toIssue } from "../issues.ts";
import { authorOf, type Posted, unknownEditor } from "./authors.ts";
import { lastEditOf } from "./last-edit.ts";
import { readTimeline } from "./timeline.ts";

interface Reply extends IssueReply, Posted {
  body: string;
  repository: { full_name: string };
}

interface TimelineEntry extends Posted {
  id: number;
  type: string;
  created_at: string;
  /** Of a label: "1" if it was added. */
  body: string;
  label: { name: string } | null;
  old_title: string;
  new_title: string;
}

const PAGE_SIZE = 50;

export function giteaIssues(octokit: Octokit, connection: Connection): Issues {
  const { owner, repo } = connection.site;

  async function read<Data>(path: string, parameters: object = {}): Promise<{ data: Data; total: number }> {
    const route: string = `GET /repos/{owner}/{repo}/issues${path}`;
    const { data, headers } = await octokit.request(route, { owner, repo, ...parameters });
    return { data, total: Number(headers["x-total-count"] ?? Infinity) };
  }
  const readOne = async (number: number): Promise<Reply> => (await read<Reply>(`/${number}`)).data;

  return {
    async labelledIssues(label) {
      const replies: Reply[] = [];
      for (let page = 1; ; page++) {
        const query = { state: "open", type: "issues", labels: label, limit: PAGE_SIZE, page };
        const { data, total } = await read<Reply[]>("", query);
        replies.push(...data);
        if (data.length === 0 || replies.length >= total) return onlyLabelled(replies, label);
      }
    },

    issue: async (number) => toIssue(await readOne(number)),

    issueEvents: async (number) =>
      (await readTimeline<TimelineEntry>(octokit, connection.site, number))
        .flatMap(toEvents)
        .sort((a, b) => a.id - b.id),

    async issueBody(number) {
      const reply = await readOne(number);
      return {
        body: reply.body,
        author: authorOf(reply),
        editor: await unknownEditor(octokit, { owner, repo }),
      };
    },

    // Gitea's API has no earlier text, so the present one is given if it can be shown to be that old.
    async issueBodyAt(number, time) {
      const { body, updated_at, repository } = await readOne(number);
      const edit = await lastEditOf(connection, repository.full_name, number);
      if (edit === "hidden") return Date.parse(updated_at) <= Date.parse(time) ? body : null;
      return edit === "never" || edit < Date.parse(time) ? body : null;
    },
  };
}

function toEvents(entry: TimelineEntry): IssueEvent[] {
  const { id, type, body, label } = entry;
  const common = { id, actor: authorOf(entry), at: entry.created_at };
  if (type === "label" && label)
    return [{ ...common, kind: body === "1" ? "labelled" : "unlabelled", label: label.name }];
  if (type === "change_title")
    return [{ ...common, kind: "renamed", from: entry.old_title, to: entry.new_title }];
  return type === "close" ? [{ ...common, kind: "closed" }] : [];
}

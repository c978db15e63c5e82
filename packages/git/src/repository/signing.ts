import { ask, type Git, lines, pin, run } from "../command/git.ts";
import { commitTree, rangeOf } from "./commits.ts";

export async function wantsSigning(git: Git): Promise<boolean> {
  return (await ask(git, ["config", "--type=bool", "commit.gpgSign"])) === "true";
}

/** Gives `head` with each commit that `known` lack signed by the user's key. Trees, authors and messages stay as they are. */
export async function signCommits(git: Git, head: string, known: string[]): Promise<string> {
  const listing = ["rev-list", "--ignore-missing", "--topo-order", "--reverse", "--parents", "--stdin"];
  const signed = new Map<string, string>();
  for (const entry of await lines(git, listing, [rangeOf([head], known).trim()])) {
    const [commit = "", ...parents] = entry.split(" ");
    const [headers = ""] = (await run(git, ["cat-file", "commit", commit])).split("\n\n");
    if (/^gpgsig/m.test(headers) && !parents.some((parent) => signed.has(parent))) continue;

    const format = ["--encoding=UTF-8", "--date=raw", "--format=%T%n%an%n%ae%n@%ad%n%B"];
    const facts = await run(git, ["log", "-1", ...format, commit, "--"]);
    const [tree = "", name = "", email = "", date = "", ...message] = facts.split("\n");
    const asAuthor = pin(git, { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_AUTHOR_DATE: date });
    const newParents = parents.map((parent) => signed.get(parent) ?? parent);
    signed.set(commit, await commitTree(asAuthor, tree, newParents, message.join("\n"), { sign: true }));
  }
  return signed.get(head) ?? head;
}

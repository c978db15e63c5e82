import type { Octokit } from "@octokit/core";
import type { ForgeSite } from "../forge.ts";
import { query } from "./graphql.ts";

interface History {
  body: string;
  lastEditedAt: string | null;
  userContentEdits: { nodes: (Revision | null)[] | null } | null;
}

interface Revision {
  editedAt: string;
  deletedAt: string | null;
  diff: string | null;
}

const REVISIONS = `query ($id: ID!) {
  node(id: $id) {
    ... on Issue { body lastEditedAt userContentEdits(first: 100) { nodes { editedAt deletedAt diff } } }
  }
}`;

/** An issue's body as it stood before the second of `time`. Null if that revision is deleted, or cannot be told. */
export async function bodyAt(
  octokit: Octokit,
  site: ForgeSite,
  id: string,
  time: string,
): Promise<string | null> {
  const { node } = await query<{ node: History | null }>(octokit, site, REVISIONS, { id });
  if (!node) return null;
  const isBefore = (edited: string): boolean => Date.parse(edited) < Date.parse(time);
  if (node.lastEditedAt === null || isBefore(node.lastEditedAt)) return node.body;

  const revisions = node.userContentEdits?.nodes ?? [];
  // GitHub does not promise that the newest comes first, or that `diff` is a revision's whole text. This shows both.
  if (revisions[0]?.diff !== node.body || revisions.includes(null)) return null;
  const revision = revisions.find((each) => each && isBefore(each.editedAt));
  return revision && revision.deletedAt === null ? revision.diff : null;
}

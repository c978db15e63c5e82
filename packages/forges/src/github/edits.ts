import type { Octokit } from "@octokit/core";
import { LRUCache } from "lru-cache";
import type { Editor } from "../comments.ts";
import type { ForgeSite } from "../forge.ts";
import { query } from "./graphql.ts";

/** What the REST API says of an issue, a comment or an inline comment. */
export interface Editable {
  node_id: string;
  body?: string | null;
  created_at: string;
  updated_at: string;
}

/** A text and its last editor, read together so that the one belongs to the other. */
export interface Edited {
  body: string;
  editor: Editor;
}

interface Node {
  body: string;
  lastEditedAt: string | null;
  editor: { __typename: string; login: string } | null;
}

const EDITORS = `query ($ids: [ID!]!) {
  nodes(ids: $ids) { ... on Comment { body lastEditedAt editor { __typename login } } }
}`;
const MOST_IDS = 100;

/** GraphQL has no conditional requests, so each version of a text is asked about once. */
const known = new LRUCache<string, Edited>({
  maxSize: 4_000_000,
  sizeCalculation: ({ body }, key) => body.length + key.length,
});

/** Adds to each text who last edited it, which only the GraphQL API tells. */
export async function withEditors<Text extends Editable>(
  octokit: Octokit,
  site: ForgeSite,
  texts: Text[],
): Promise<(Text & Edited)[]> {
  const keyOf = ({ node_id, updated_at }: Text): string => `${site.url} ${node_id} ${updated_at}`;
  const found = new Map<Text, Edited>();
  for (const text of texts) {
    const body = text.body ?? "";
    const saved = known.get(keyOf(text));
    if (text.updated_at === text.created_at) found.set(text, { body, editor: { kind: "none" } });
    // Two edits within a second have one time.
    else if (saved?.body === body) found.set(text, saved);
  }
  const missing = texts.filter((text) => !found.has(text));
  for (let start = 0; start < missing.length; start += MOST_IDS) {
    const batch = missing.slice(start, start + MOST_IDS);
    const ids = batch.map(({ node_id }) => node_id);
    const { nodes } = await query<{ nodes: (Node | null)[] }>(octokit, site, EDITORS, { ids });
    batch.forEach((text, index) => {
      const node = nodes[index];
      if (!node) return;
      const edited = { body: node.body, editor: editorOf(node) };
      found.set(text, edited);
      known.set(keyOf(text), edited);
    });
  }
  const unknown: Edited = { body: "", editor: { kind: "unknown", isWriter: false } };
  return texts.map((text) => ({ ...text, ...(found.get(text) ?? unknown) }));
}

function editorOf({ lastEditedAt, editor }: Node): Editor {
  if (lastEditedAt === null) return { kind: "none" };
  // Its editor's account is deleted, and may have been an app's.
  if (editor === null) return { kind: "unknown", isWriter: false };
  // Only REST puts this after an app's name. Without it, the app would pass for the user of the same name.
  return { kind: "known", login: editor.__typename === "Bot" ? `${editor.login}[bot]` : editor.login };
}

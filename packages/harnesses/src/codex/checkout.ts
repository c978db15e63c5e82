import { asFields, type Fields, fieldsMatching } from "../common/fields.ts";
import type { Assignment } from "../harness.ts";
import { readConfig } from "./config.ts";

/** What the user has told Codex of the checkout's folders and hooks, under the workspace's paths. */
export function trustFromCheckout({ checkout, env }: Assignment): { projects: Fields; hookState: Fields } {
  if (!checkout) return { projects: {}, hookState: {} };
  const { root, mainRoot, workspace } = checkout;
  const config = readConfig(env);
  const projects = asFields(config.projects);
  const hookState = asFields(asFields(config.hooks).state);
  const moved = (table: Fields, from: string, fields: RegExp): Fields =>
    Object.fromEntries(
      Object.entries(table)
        .filter(([key]) => `${key}/`.startsWith(`${from}/`))
        .map(([key, value]) => [workspace + key.slice(from.length), fieldsMatching(value, fields)]),
    );
  return {
    // A linked worktree with no entry of its own has the trust of the main one.
    projects: moved(
      { ...(mainRoot in projects && { [root]: projects[mainRoot] }), ...projects },
      root,
      /^trust_level$/,
    ),
    // An approval holds the hook's hash, so it does not cover a hook that the workspace has changed.
    hookState: Object.assign(
      {},
      ...[root, mainRoot].map((from) => moved(hookState, from, /^(trusted_hash|enabled)$/)),
    ),
  };
}

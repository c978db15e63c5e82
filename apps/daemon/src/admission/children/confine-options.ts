import { isDeepStrictEqual } from "node:util";
import type { RunSpec } from "@warden/protocol";
import type { RunRecord } from "../../runs/record.ts";
import { widening } from "./widening.ts";

/** Harmless, or confined by rules of their own. Any other option, also one added later, is pinned to the parent's. */
const UNPINNED = new Set([
  ...["command", "prompt", "interactive", "name", "tag", "tags", "timeout", "keep_alive", "max_restarts"],
  ...["agent", "model", "env", "permissions", "allow", "max_usd"],
  ...["runtime", "project", "repo", "base", "include_dirty", "cwd", "push", "pr"],
]);

/** The value of a pinned option that is narrower than any other. */
const NARROWEST: Record<string, unknown> = { network: "none" };
const SANDBOXES_ON_THE_HOST = ["bwrap", "docker"];

/** The runtime, image, network, delivery and the like. */
export function confineOptions(asked: RunSpec, parent: RunRecord): RunSpec {
  const { runtime = parent.runtime } = asked;
  if (runtime !== parent.runtime && (parent.sandboxed || !SANDBOXES_ON_THE_HOST.includes(runtime))) {
    throw widening(`leave its parent's runtime, ${parent.runtime}`, "leave out --runtime");
  }
  const { delivery, asked: ofParent } = parent.internal;
  // As the parent has them, whether it asked for them or the settings gave them.
  const { network, image } = parent;
  const inherited = pinned({ ...ofParent.options, network, image: image ?? undefined });
  const chosen = pinned(asked);
  const wider =
    Object.entries(chosen).find(
      ([name, value]) => value !== NARROWEST[name] && !isDeepStrictEqual(value, inherited[name]),
    )?.[0] ?? (["push", "pr"] as const).find((name) => asked[name] && !delivery?.[name]);
  if (wider !== undefined) {
    const option = `--${wider.replaceAll("_", "-")}`;
    throw widening(`take a ${option} that its parent does not have`, `leave out ${option}`);
  }
  // Said outright, or the project's defaults would apply. A pull request is for the child to ask for.
  const options = { push: delivery?.push ? asked.push : false, pr: asked.pr ?? false };
  return { ...asked, ...inherited, ...chosen, ...options, runtime };
}

function pinned(options: RunSpec): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(options).filter(([name, value]) => !UNPINNED.has(name) && value !== undefined),
  );
}

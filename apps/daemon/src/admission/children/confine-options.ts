import { isDeepStrictEqual } from "node:util";
import type { RunSpec } from "@warden/protocol";
import { flagOf, optionsWhere, RUN_OPTIONS } from "@warden/protocol";
import type { RunRecord } from "../../runs/record.ts";
import { confineNetwork } from "./confine-network.ts";
import { widening } from "./widening.ts";

/** An option that the table does not know counts as inherited, which is the strictest rule. */
const NOT_INHERITED = new Set<string>([
  ...optionsWhere({ child: "own" }),
  ...optionsWhere({ child: "confined" }),
]);
const SANDBOXES_ON_THE_HOST = ["bwrap", "docker"];

/** Holds a child to its parent's runtime, network and delivery, and gives it the options that are inherited. */
export function confineOptions(asked: RunSpec, parent: RunRecord): RunSpec {
  const { runtime = parent.runtime } = asked;
  if (runtime !== parent.runtime && (parent.sandboxed || !SANDBOXES_ON_THE_HOST.includes(runtime))) {
    throw widening(`leave its parent's runtime, ${parent.runtime}`, "leave out --runtime");
  }
  const { delivery, asked: ofParent } = parent.internal;
  // The image comes from the parent's record, because the settings may have supplied it.
  const inherited = inheritedOf({ ...ofParent.options, image: parent.image ?? undefined });
  const chosen = inheritedOf(asked);
  const wider =
    Object.entries(chosen).find(
      ([name, value]) => !isNarrowest(name, value) && !isDeepStrictEqual(value, inherited[name]),
    )?.[0] ?? (["push", "pr"] as const).find((name) => asked[name] && !delivery?.[name]);
  if (wider !== undefined) {
    const option = flagOf(wider);
    throw widening(`take a ${option} that its parent does not have`, `leave out ${option}`);
  }
  if (asked.issue) throw widening("take up an issue", "leave out --issue");
  if (asked.land) throw widening("land its work", "leave out --land");
  if (asked.watch) throw widening("watch a pull request", "leave out --watch");
  // These are set explicitly, or the project's defaults would apply. A child opens a pull request only if it asks to.
  const options = {
    push: delivery?.push ? asked.push : false,
    pr: asked.pr ?? false,
    land: false,
    watch: false,
  };
  return { ...asked, ...inherited, ...chosen, ...options, runtime, network: confineNetwork(asked, parent) };
}

function inheritedOf(options: RunSpec): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(options).filter(([name, value]) => !NOT_INHERITED.has(name) && value !== undefined),
  );
}

function isNarrowest(option: string, value: unknown): boolean {
  return Object.entries(RUN_OPTIONS).some(
    ([name, rules]) => name === option && "narrowest" in rules && rules.narrowest === value,
  );
}

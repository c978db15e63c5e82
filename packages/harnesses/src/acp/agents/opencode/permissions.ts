import { asFields, type Fields, mapFields, parseFields } from "../../../common/fields.ts";
import type { Assignment } from "../../../harness.ts";
import { mergeConfigs, readLayers } from "./config.ts";

/** Left alone, it uses these tools unasked. */
const ASKING = ["bash", "webfetch", "websearch"];

/** The value of OPENCODE_PERMISSION. What the user allows is asked about, and what the user denies stays denied. */
export function permissionsOf({ env, cwd, permissions, isPlanning, attachmentsDir }: Assignment): Fields {
  const own = parseFields(env.OPENCODE_PERMISSION ?? "");
  const rules = rulesOf([...readLayers(env, cwd), { permission: own }]);
  const asking = isPlanning ? [...ASKING, "edit"] : permissions === "all" ? [] : ASKING;
  return {
    ...own,
    ...Object.fromEntries(asking.map((tool) => [aliasOf(tool), askUnlessDenied(rules, tool)])),
    ...(attachmentsDir && { [aliasOf("external_directory")]: { [`${attachmentsDir}/*`]: "allow" } }),
    // It does not pass a subagent's request for permission on to its client, and then waits for ever.
    [aliasOf("task")]: "deny",
  };
}

/**
 * The last rule that matches wins, and a key that the user has too would keep its place, perhaps before their `*`. A
 * wildcard for the same tool is a new key, so it comes last.
 */
function aliasOf(tool: string): string {
  return `${tool.slice(0, -1)}?`;
}

/** A lone action stands for every tool, and the older `tools` setting comes before the rules. */
function rulesOf(layers: Fields[]): Fields {
  const { tools, permission } = layers
    .map(({ tools, permission }): Fields => ({ tools: asFields(tools), permission: byPattern(permission) }))
    .reduce(mergeConfigs);
  const switches = mapFields(asFields(tools), (isOn) => (isOn ? "allow" : "deny"));
  return mergeConfigs(switches, asFields(permission));
}

function askUnlessDenied(rules: Fields, tool: string): Fields {
  const actions = new Map([["*", "ask"]]);
  for (const [, rule] of Object.entries(rules).filter(([name]) => matches(name, tool))) {
    for (const [pattern, action] of Object.entries(byPattern(rule))) {
      // A pattern that comes again must move to the end.
      actions.delete(pattern);
      actions.set(pattern, action === "deny" ? "deny" : "ask");
    }
  }
  return Object.fromEntries(actions);
}

function byPattern(rule: unknown): Fields {
  return typeof rule === "string" ? { "*": rule } : asFields(rule);
}

function matches(wildcard: string, tool: string): boolean {
  const escaped = wildcard.replace(/[.+^${}()|[\]\\]/g, "\\$&");
  return new RegExp(`^${escaped.replace(/\*+/g, ".*").replaceAll("?", ".")}$`).test(tool);
}

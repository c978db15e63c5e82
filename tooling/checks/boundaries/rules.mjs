const CLIENTS = ["cli", "tui", "mcp", "web", "audit-log", "judge"].map((name) => `apps/${name}`);
const OWNER_ONLY = ["store", "integrity", "locking"].map((name) => `packages/${name}`);

/** The bundle's entry points for the other apps. Each runs as a process of its own. */
const ENTRY = /^apps\/cli\/src\/entries\/[^/]+$/;
/** It loads the daemon's own entry point, from a copy of the bundle. */
const LAUNCH = "apps/daemon/src/app/launch.ts";
const UNCHECKED = /^(tooling(\/|$)|(apps|packages)\/[^/]+\/test\/)/;

/** One line for each import that breaks a rule. */
export function findViolations(imports) {
  const edges = imports.filter(({ file }) => !ENTRY.test(file));
  return imports.flatMap((edge) => {
    const problem = ENTRY.test(edge.file) ? entryProblem(edge) : problemOf(edge, edges);
    return problem ? [`${edge.file}:${edge.line}: ${problem}`] : [];
  });
}

function entryProblem({ target }) {
  const unit = unitOf(target);
  if (unit?.startsWith("apps/") && unit !== "apps/cli") return null;
  return `an entry point may import only another app, not ${target ?? "a computed name"}`;
}

function problemOf({ file, target }, edges) {
  const from = unitOf(file);
  const to = unitOf(target);
  if (target === null) return file === LAUNCH ? null : "an import of a computed name cannot be checked";
  if (UNCHECKED.test(target)) return `the product may not import tests or tooling (${target})`;
  if (from.startsWith("packages/") && to?.startsWith("apps/"))
    return `a package may not import an app (${to})`;
  if (ENTRY.test(target)) return `an entry point is started as a process, never imported (${target})`;
  if (!CLIENTS.includes(from) || to === undefined || to === from) return null;
  const chain = chainToOwnerOnly(to, edges, new Set([from]));
  return chain && `${from} must go through the client, but reaches ${chain.join(" -> ")}`;
}

function chainToOwnerOnly(unit, edges, seen) {
  if (OWNER_ONLY.includes(unit)) return [unit];
  seen.add(unit);
  for (const { file, target } of edges) {
    const next = unitOf(target);
    if (unitOf(file) !== unit || next === undefined || seen.has(next)) continue;
    const chain = chainToOwnerOnly(next, edges, seen);
    if (chain) return [unit, ...chain];
  }
  return null;
}

/** The app or package that a path is in. */
function unitOf(file) {
  return file?.match(/^(apps|packages)\/[^/]+/)?.[0];
}

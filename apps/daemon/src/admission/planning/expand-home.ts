import path from "node:path";
import type { RunSpec } from "@warden/protocol";
import type { Origin } from "./plan-place.ts";

/** A request from a form has passed through no shell, so `~` in its paths still stands for the daemon's home. */
export function expandHome(spec: RunSpec, { cwd, home }: Origin): RunSpec {
  if (cwd !== null) return spec;
  const expanded = { ...spec };
  for (const name of ["repo", "cwd"] as const) {
    const given = spec[name];
    if (given !== undefined) expanded[name] = withHome(given, home);
  }
  return expanded;
}

export function withHome(given: string, home: string): string {
  return given === "~" || given.startsWith("~/") ? path.join(home, given.slice(1)) : given;
}

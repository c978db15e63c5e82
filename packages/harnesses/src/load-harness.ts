import type { Harness } from "./harness.ts";

/** The same as `findHarness`, for a runner. The usual harnesses are loaded alone, since all together take megabytes. */
export async function loadHarness(name: string): Promise<Harness | null> {
  if (name === "claude") return (await import("./claude/claude.ts")).claude;
  if (name === "codex") return (await import("./codex/codex.ts")).codex;
  if (name === "pi") return (await import("./pi/pi.ts")).pi;
  return (await import("./registry.ts")).findHarness(name);
}

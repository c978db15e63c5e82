import fs from "node:fs";
import { harnessBin, withAgents } from "@warden/test-kit";
import { expect, test } from "vitest";
import { testPrograms } from "./boxed.ts";

// The pinned Codex and Pi are started by wrapper scripts.
test.for(["codex", "pi"])(
  "the wrapper of %s is refused under bwrap until its installation is shown",
  async (agent) => {
    const { fleet, repo } = await withAgents();
    const args = ["run", "--wait", "--runtime", "bwrap", "--agent", agent, "--repo", repo, "SCRIPT:hello"];
    const { stderr } = await fleet.expect(2, args);
    expect(stderr).toMatch(/not found.*sandbox\.read_only/s);
    expect((await fleet.get("/api/v1/runs")).runs).toEqual([]);

    await fleet.stop();
    fleet.configure({ sandbox: { read_only: testPrograms() } });
    await fleet.start();
    await fleet.ok(args);
  },
);

test("a wrapper is tried inside the sandbox with its variables, and only a missing file refuses it", async () => {
  const { fleet, repo } = await withAgents({ config: { sandbox: { read_only: testPrograms() } } });
  fs.mkdirSync(fleet.file("bin"), { recursive: true });
  fleet.env.PATH = `${fleet.file("bin")}:${fleet.env.PATH}`;
  const script = `#!/bin/sh
touch ${fleet.file("escaped")} 2>/dev/null
[ "$1" = --version ] && [ -n "$FUSSY" ] && exit 3
exec "$REAL" "$@"`;
  fs.writeFileSync(fleet.file("bin/claude"), script, { mode: 0o755 });
  const run = (...variables) => [
    ...["run", "--wait", "--runtime", "bwrap", "--repo", repo],
    ...variables.flatMap((each) => ["--env", each]),
    "SCRIPT:hello",
  ];
  expect((await fleet.expect(2, run("REAL=/nowhere/claude"))).stderr).toContain("/nowhere/claude");
  await fleet.ok(run(`REAL=${harnessBin()}/claude`, "FUSSY=1"));
  expect(fs.existsSync(fleet.file("escaped"))).toBe(false);
});

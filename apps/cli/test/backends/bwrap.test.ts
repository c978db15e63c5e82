import { withAgents } from "@warden/test-kit";
import { expect, test } from "vitest";
import { allowlistSuite } from "../runtimes/allowlist.ts";
import { terminalSuite, testPrograms } from "../runtimes/boxed.ts";
import { keySuite } from "../runtimes/keys.ts";
import { runtimeSuite } from "../runtimes/suite.ts";

const provide = () => ({ config: { sandbox: { read_only: testPrograms() } } });

runtimeSuite("bwrap", provide);
allowlistSuite("bwrap", provide);
keySuite("bwrap", provide);
for (const agent of ["claude", "codex", "pi"]) terminalSuite("bwrap", provide, agent);

test.each(["codex", "pi"])(
  "%s is asked for its prices as a sandbox has them, and is continued from the archive",
  async (agent) => {
    const { fleet, model, repo } = await withAgents(provide());
    const body = { runtime: "bwrap", agent, repo, prompt: "SCRIPT:edit MARK_FIRST", max_usd: 5 };
    const unpriced = { ...body, model: agent === "pi" ? "anthropic/unheard-of" : "unheard-of" };
    expect((await (await fleet.api("/api/v1/runs", { body: unpriced })).json()).error).toContain(
      "has no known price",
    );

    const first = await fleet.closed(await fleet.post(body));
    expect(first).toMatchObject({ state: "succeeded", git: { commits: 1 } });
    await fleet.ok(["archive", "--as-of", new Date(Date.now() + 3 * 86_400_000).toISOString().slice(0, 10)]);
    const run = await fleet.closed((await fleet.json(["continue", first.id, "SCRIPT:hello"])).id);
    expect(run).toMatchObject({ state: "succeeded", runtime: "bwrap", warnings: [] });
    expect(model.requests.at(-1).userTexts.join()).toMatch(/MARK_FIRST.*SCRIPT:hello/s);
  },
);

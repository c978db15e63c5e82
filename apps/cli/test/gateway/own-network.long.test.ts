import { writeFiles } from "@warden/test-kit";
import { startProxy, startTlsFront } from "@warden/test-kit/backends";
import { expect, test } from "vitest";
import { editHomeFile, runToEnd, withSandboxes } from "./support.ts";

const CAP = ["--max-usd", "1"];
const portOf = ({ url }: { url: string }): number => Number(new URL(url).port);

const WITH_PROXY: [string, string, (proxy: string) => object | string][] = [
  ["claude", ".claude/settings.json", (proxy) => ({ env: { HTTP_PROXY: proxy, no_proxy: "corp.test" } })],
  ["codex", ".codex/.env", (proxy) => `HTTP_PROXY=${proxy}\n`],
  ["codex", ".codex/.env", (proxy) => `HTTP_PROXY=${proxy}\nNO_PROXY=corp.test\n`],
  ["pi", ".pi/agent/settings.json", (proxy) => ({ httpProxy: proxy })],
];

test.for(WITH_PROXY)(
  "a capped %s goes through the proxy in its own %s (%#)",
  async ([agent, file, contentFor]) => {
    const { fleet, model, repo } = await withSandboxes();
    const proxy = await startProxy([portOf(model)]);
    writeFiles(fleet.home, { [file]: contentFor(proxy.url) });
    const choice = agent === "pi" ? ["--model", "anthropic/claude-sonnet-4-6"] : [];
    const run = await runToEnd(fleet, ["--agent", agent, ...choice, "--repo", repo, ...CAP, "SCRIPT:hello"]);
    expect(run.state, run.detail).toBe("succeeded");
    expect(proxy.asked).toContain(`POST ${portOf(model)}`);
    expect(run.cost_usd).toBeCloseTo(model.billedUsd(), 6);
  },
);

test("Codex's own variable for a private authority holds under a cap and in a sandbox", async () => {
  const { fleet, model, repo } = await withSandboxes();
  const secure = await startTlsFront(portOf(model));
  editHomeFile(fleet, ".codex/config.toml", (text) => text.replaceAll(model.url, secure.url));
  for (const way of [CAP, ["--runtime", "bwrap"]]) {
    const args = ["--agent", "codex", "--repo", repo, ...way, "SCRIPT:hello"];
    const run = await runToEnd(fleet, args, { CODEX_CA_CERTIFICATE: secure.caFile });
    expect(run.state, run.detail).toBe("succeeded");
  }
});

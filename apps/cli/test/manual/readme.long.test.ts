import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { LAUNCHER, read, until, withAgents } from "@warden/test-kit";
import { expect, onTestFinished, test } from "vitest";
import { MANIFEST } from "../../../../tooling/lib/root.mjs";
import { makeTestedCheckout } from "../../../../tooling/test/commands/checkout.ts";
import { write } from "../work/support.ts";
import { quitAt, readerOf } from "./reader.ts";

/** The tests of installation run these. */
const INSTALLS = /^(npm (i|install|link|pack)|git clone)\b/;
/** These take minutes, or would run this test again. */
const SCRIPT = /^npm run (?:-\S+ )*(\S+)/;
const DASHBOARD = /^warden( tui)?\s*(#|$)/;
const PLAIN_COMMAND = /^warden run\b.* (-- |--batch)/;
const NEEDS_AN_END = /^warden ((merge|deliver|wait|continue|retry|judge)\b|.* (--wait|--follow|-f)\b)/;

test("the README's commands work, in order, in a terminal", async () => {
  // The agent stays in the middle of its work until a command needs it to have ended.
  let release = null;
  const heldUntil = new Promise((resolve) => {
    release = resolve;
  });
  const hello = [
    { text: "Fixing it.", shell: "echo fixed > a.txt" },
    { text: "Once more.", shell: "echo tested > b.txt", heldUntil },
    { text: "Done." },
  ];
  const task = [{ text: "Adding it.", shell: "echo landed > c.txt" }, { text: "Done." }];
  const { fleet, model, repo } = await withAgents({ scripts: { hello, task }, config: { autostart: true } });
  await fleet.stop();
  write(repo, {
    // The title becomes a commit's subject, which later agents are shown, so it must not name a script.
    "backlog.md": "- [ ] Add the file\n\n  SCRIPT:task\n",
    "package.json": JSON.stringify({ scripts: { test: "test -e c.txt" } }),
  });
  fleet.git(repo, "add", ".");
  fleet.git(repo, "commit", "-m", "Plan the work");
  const reader = readerOf("README.md", fleet);
  // `npm start` and `npm test` get a clone with the real scripts, the real warden, and a suite of two tests.
  const clone = makeTestedCheckout(`await import(${JSON.stringify(pathToFileURL(LAUNCHER))});`);
  const cloneEnv = { ...clone.env, HOME: fleet.home, PATH: `${fleet.env.PATH}:${clone.env.PATH}` };

  const screens = [];
  async function run(line) {
    const [cwd, env] = line.startsWith("npm ") ? [clone.root, cloneEnv] : [repo, {}];
    reader.openShell(cwd);
    screens.push(await reader.type(line, DASHBOARD.test(line) ? quitAt(/running/) : undefined, env));
  }

  const lines = reader.remaining.filter((line) => !INSTALLS.test(line));
  for (const line of lines) {
    const [, script] = SCRIPT.exec(line) ?? [];
    if (script) {
      expect(Object.keys(MANIFEST.scripts), line).toContain(script);
      continue;
    }
    if (NEEDS_AN_END.test(line) && !PLAIN_COMMAND.test(line)) {
      release();
      if (model.requests.length > 0) await fleet.ok(["wait", "--all"]);
    }
    await run(line);
    if (line.includes(" --tasks ")) await until("the task has landed", () => fs.existsSync(`${repo}/c.txt`));
    else if (line.startsWith("warden run ") && !PLAIN_COMMAND.test(line))
      await until("the agent has made its first change", () =>
        model.requests.some(({ script, step }) => script === "hello" && step > 0),
      );
  }

  // Each of these must have been among them, and done what the README says.
  for (const shown of [/^hello$/m, /^2 passed, 0 failed$/m, /^\+fixed$/m])
    expect(screens.join("\n")).toMatch(shown);
  const [, message] = /^warden send \S+ "(.+?)"/m.exec(lines.join("\n"));
  expect(model.requests.some(({ raw }) => raw.includes(message))).toBe(true);
  expect([read(`${repo}/a.txt`), read(`${repo}/b.txt`)]).toEqual(["fixed\n", "tested\n"]);

  const { command, args } = JSON.parse(read(`${fleet.home}/.claude.json`)).mcpServers.warden;
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command, args, env: fleet.env }));
  onTestFinished(() => client.close());
  expect(
    (await client.callTool({ name: "list_runs", arguments: {} })).structuredContent.total,
  ).toBeGreaterThan(1);
});

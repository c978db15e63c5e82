import { read, withAgents } from "@warden/test-kit";
import { expect, test } from "vitest";
import { quitAt, readerOf } from "./reader.ts";
import { does, scriptsByPrompt, setGitIdentity } from "./setting.ts";

test("the tutorial works as written", { timeout: 400_000 }, async () => {
  const scripts = scriptsByPrompt({
    "Fix the bug in total.js": does("echo 'exports.total = ([a, b]) => a + b;' > total.js"),
    "Run node -p": does("node -p process.version > NOTES.md"),
  });
  const { fleet, model } = await withAgents({ scripts, config: { autostart: true } });
  await fleet.stop();
  setGitIdentity(fleet);
  const reader = readerOf("docs/tutorial.md", fleet);
  async function untilItAsks(): Promise<void> {
    fleet.daemon = await fleet.json(["daemon", "status"]);
    await fleet.when("notes", "asks", ({ activity }) => activity === "needs_input");
  }

  expect(await reader.through("warden run --follow")).toContain("AssertionError");
  expect(await reader.through("warden ls")).toMatch(/failed.*node test\.js/);
  await reader.through("warden logs --follow fix");
  expect(read(fleet.file("warden-tour/total.js"))).toContain("sum - price");
  expect(await reader.through("warden changes")).toMatch(/ready.*passed/);
  expect(await reader.through("warden diff")).toContain("+exports.total");
  expect(await reader.through("node test.js")).toBe("[exit 0]");

  await reader.through("warden run --name notes");
  await untilItAsks();
  expect(await reader.through("warden ls")).toMatch(/notes.*needs_input/);
  expect(await reader.through("warden show")).toContain("node -p process.version > NOTES.md");
  await reader.through("warden daemon start");
  await untilItAsks();
  expect(await reader.through("warden ls")).toMatch(/notes.*needs_input/);
  await reader.through("warden logs --follow notes");
  expect(model.requests.some(({ raw }) => raw.includes("Give the file a heading"))).toBe(true);

  await reader.through("warden  ", quitAt(/◆.*notes/));
  expect(await reader.through("warden web")).toContain("http://127.0.0.1:");
  await reader.toTheEnd();
  expect(fleet.git(fleet.file("warden-tour"), "branch")).toBe("* main");
});

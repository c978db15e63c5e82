import { inTerminal } from "@warden/test-kit";
import { expect, test } from "vitest";
import { withChanges } from "./scene.ts";

test("changes are reviewed and decided on in the dashboard, and a yes is for the commit that was shown", async () => {
  const { fleet, left, right, docs, broken, start, becomes, holdInQueue, byHand, show } = await withChanges();
  const { type, shows } = inTerminal(fleet, ["tui"], { width: 100, height: 30 });
  async function select(name) {
    type("Escape");
    await shows(/\n (?!\/).*quit$/);
    type("-l", `/${name}\r`);
    await shows(new RegExp(`▸ . \\w+ +${name} .*/${name} .*quit$`, "s"));
  }
  await shows(/succeeded \(blocked\) +broken/);
  type("C");
  await shows(/▸ ! blocked +broken .*its check fails/);
  type("m");
  await shows(/this change has not passed its check/);

  await start("true", { name: "last", after: [await fleet.sh("sleep 300", { name: "slow" })] });
  await shows(/● working +last .*it waits for slow/);
  await holdInQueue(docs);
  await shows(/↓ landing +docs .*it waits for its check on main/);
  await select("docs");
  type("u", "y");
  await shows(/▸ ◆ ready +docs/);
  type("p");
  await shows(/cannot open a pull request/);
  type("d");
  await shows(/\+words/);
  type("m");
  await shows(/Merge docs/);
  byHand(docs, { "unread.txt": "unread\n" });
  type("y");
  await shows(/has moved on from/);
  await shows(/\+unread/);
  type("m", "y", "y");
  await becomes(docs, "merged");

  await select("left");
  type("l", "y");
  await becomes(left, "merged");
  expect(show("main:a.txt")).toBe("left");
  await select("right");
  await shows(/conflicts with main in a.txt/);
  type("x", "y");
  await becomes(right, "discarded");

  await select("broken");
  type("c", "mv broken mended", "Enter");
  await shows(/dispatched broken/);
  await becomes(broken, "ready");
});

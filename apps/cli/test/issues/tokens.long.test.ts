import fs from "node:fs";
import { read } from "@warden/test-kit";
import { expect, test } from "vitest";
import { step } from "../watching/with-forge.ts";
import { withIssues } from "./with-issues.ts";

const noting = (who) => `env > "$NOTES/$WARDEN_RUN_ID.${who}"`;

test("a run that is given forge text delivers with the token, and its work has none unless it is named", {
  timeout: 300_000,
}, async () => {
  const world = await withIssues({
    scripts: { note: step(`${noting("agent")}; echo more >> notes.txt`) },
    project: ["--setup", noting("setup"), "--check", noting("check")],
  });
  const { fleet, gitea, forge } = world;
  const notes = fleet.file("notes");
  fs.mkdirSync(notes);
  const asCaller = { env: { ...world.withToken.env, NOTES: notes } };
  const run = (...args) => fleet.json([...args, "--wait"], 0, asCaller);
  const holdersIn = ({ id }) =>
    ["setup", "agent", "check"].filter((who) =>
      fs.readFileSync(`${notes}/${id}.${who}`, "utf8").includes(gitea.token),
    );
  const say = (number) => forge(`/issues/${number}/comments`, { body: "SCRIPT:note" }, { as: "writer" });

  const issue = await world.open("Take notes", "SCRIPT:note");
  const first = await run("run", "--project", "app", "--issue", `${issue}`);
  expect([holdersIn(first), first.git.pushed]).toEqual([[], true]);
  await fleet.ok(["watch", first.id], asCaller);
  await say(2);
  const round = await fleet.closed((await world.runOf(issue, 1)).id);
  expect([holdersIn(round), round.git.head]).toEqual([[], await world.head(2)]);
  expect(holdersIn(await run("continue", first.id, "SCRIPT:note"))).toEqual([]);
  const named = await run("continue", first.id, "--env", "GH_TOKEN=dummy-named", "SCRIPT:note");
  expect(holdersIn(named)).toEqual([]);
  expect(read(`${notes}/${named.id}.agent`)).toContain("GH_TOKEN=dummy-named");

  const plain = await run("run", "--project", "app", "--pr", "SCRIPT:note");
  expect(holdersIn(plain)).toEqual(["setup", "agent", "check"]);
  await say(3);
  expect(holdersIn(await run("continue", plain.id, "--from-pr"))).toEqual([]);
  expect(holdersIn(await run("continue", plain.id, "SCRIPT:note"))).toEqual([]);
});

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

test("`--no-issues` pauses the watches that had only its token, which is not used again", {
  timeout: 300_000,
}, async () => {
  const world = await withIssues();
  const { fleet, gitea } = world;
  await world.turnOn();
  const issue = await world.open("Add the file", "SCRIPT:add");
  await world.addLabel(issue);
  await world.outcomeOf(issue);
  const { id } = await world.runOf(issue);
  const own = await world.propose("other", "--watch");
  await world.setStatus("failure", "SCRIPT:stay", { number: 2 });
  const round = await world.runOf(issue, 1);
  await fleet.when(
    round.id,
    "has begun",
    ({ git }) => git.workspace && fs.existsSync(`${git.workspace}/started`),
  );

  const { stdout } = await fleet.ok(["project", "set", "app", "--no-issues"]);
  expect([stdout.includes(`warden watch ${id}`), stdout.includes(own.id)]).toEqual([true, false]);
  expect((await fleet.show(round.id)).state).toBe("cancelled");
  expect((await fleet.check("watches", "warn")).next_step).toContain("GITEA_TOKEN");
  const from = world.requests.length;
  await world.setStatus("success", "", { number: 2 });
  await world.forge("/issues/2/comments", { body: "SCRIPT:fix" }, { as: "writer" });
  await world.setStatus("pending", "", { number: 3 });
  await world.looks(3, 3);
  expect(world.requests.slice(from).filter((request) => /\/(pulls|issues)\/2\b/.test(request))).toEqual([]);
  expect([(await world.runsOf(issue)).length, await world.replies(2)]).toEqual([2, []]);

  await fleet.ok(["watch", id], { env: { GITEA_TOKEN: gitea.token } });
  expect((await fleet.closed((await world.runOf(issue, 2)).id)).git.pushed).toBe(true);
});

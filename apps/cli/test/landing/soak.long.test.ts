import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { lines, REPLY_USD, read, until, withAgents } from "@warden/test-kit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { write } from "../work/support.ts";

const CHANGES = Number(process.env.WARDEN_SOAK_CHANGES ?? 200);
const SEED = Number(process.env.WARDEN_FUZZ_SEED ?? 1);
const CAP = 5.5 * REPLY_USD;
const SHARED = "SCRIPT:resolve.txt";

const step = (shell) => [{ text: "Working.", shell }, { text: "Done." }];
const OWN = 'touch "work-$WARDEN_RUN_ID"';
const SCRIPTS = {
  clash: step(`${OWN}; echo "$WARDEN_RUN_ID" > ${SHARED}`),
  resolve: step(`git merge main; echo "$WARDEN_RUN_ID" > ${SHARED}; git add -A; git commit -qm Resolve`),
  rival: step(`${OWN}; touch "rival-$WARDEN_RUN_ID"`),
  idle: step("true"),
};
const shell = (script) => ({ command: ["sh", "-c", script] });
const KINDS = {
  plain: [30, shell(OWN)],
  twice: [4, shell(`${OWN}; git add -A; git commit -qm Half; touch "more-$WARDEN_RUN_ID"`)],
  empty: [1, shell("true")],
  conflicting: [3, shell(SCRIPTS.clash[0].shell)],
  red: [1, shell(`${OWN}; touch broken`)],
  // Any one of these passes, and no two do.
  rival: [1, shell(SCRIPTS.rival[0].shell)],
  conflictingAgent: [2, { prompt: "SCRIPT:clash", permissions: "all", max_usd: CAP }],
  rivalAgent: [1, { prompt: "SCRIPT:rival", permissions: "all", max_usd: CAP }],
};
const task = fc.record({
  kind: fc.oneof(
    ...Object.entries(KINDS).map(([name, [weight]]) => ({ weight, arbitrary: fc.constant(name) })),
  ),
  after: fc.oneof(
    { weight: 3, arbitrary: fc.constant([]) },
    { weight: 1, arbitrary: fc.array(fc.integer({ min: 1, max: 30 }), { maxLength: 2 }) },
  ),
  progress: fc.integer({ min: 1, max: 6 }),
  pauseMs: fc.integer({ min: 0, max: 800 }),
  kills: fc.integer({ min: 0, max: 2 }),
});

test("changes land once or say why not, while the daemon is killed and the user commits", {
  timeout: 120_000 + CHANGES * 6000,
}, async () => {
  const { fleet } = await withAgents({ scripts: SCRIPTS });
  const repo = fleet.repo("plan");
  const passed = fleet.file("passed");
  const start = fleet.git(repo, "rev-parse", "main");
  const check = `test ! -e broken && [ $(ls | grep -c ^rival-) -lt 2 ] || { printf 'SCRIPT:%s' idle; exit 1; }; git rev-parse HEAD >> '${passed}'`;
  const tasks = fc.sample(task, { seed: SEED, numRuns: CHANGES, unbiased: true });
  const specs = tasks.map(({ kind, after }, nth) => ({
    ...KINDS[kind][1],
    ...{ name: `t${nth}`, repo, check, land: true },
    after: [...new Set(after.filter((back) => back <= nth).map((back) => `t${nth - back}`))],
  }));
  const input = specs.map((spec) => JSON.stringify(spec)).join("\n");
  const { runs } = await fleet.json(["run", "--batch", "-"], 0, { input });
  write(repo, { uncommitted: "mine" });

  const usersCommits = [];
  let kills = 0;
  const countLeft = async () =>
    (await fleet.get("/api/v1/landings")).landings.length +
    (await fleet.get("/api/v1/runs?state=open&limit=0")).total;
  // Disturbances follow the queue's progress, since by the clock they would starve it on a slow machine.
  for (let turn = 0, left = await countLeft(); left > 0; turn++, left = await countLeft()) {
    const disturbance = tasks[turn % CHANGES];
    const goal = Math.max(left - disturbance.progress, 0);
    await until("the queue has gone on", async () => (await countLeft()) <= goal, 300_000);
    await sleep(disturbance.pauseMs);
    if (disturbance.kills === 0) {
      await fleet.crash();
      kills++;
      await fleet.start();
      continue;
    }
    write(repo, { [`user-${turn}`]: "mine" });
    try {
      fleet.git(repo, "add", `user-${turn}`);
      fleet.git(repo, "commit", "-m", "By the user");
      usersCommits.push(`user-${turn}`);
    } catch (error) {
      // As with any two gits in one checkout, one may find the other's lock.
      if (!/lock/.test(String(error))) throw error;
      await until(
        "it is unstaged",
        () => fleet.git(repo, "rm", "-qf", "--cached", "--ignore-unmatch", `user-${turn}`) === "",
      );
      fs.rmSync(`${repo}/user-${turn}`);
    }
  }

  const { changes } = await fleet.json(["changes", "--all"]);
  const onMain = lines(fleet.git(repo, "ls-tree", "--name-only", "main"));
  expect(changes.map(({ id }) => id).sort()).toEqual(runs.map(({ id }) => id).sort());
  for (const change of changes) {
    const context = JSON.stringify(change);
    expect(["merged", "blocked", "empty"], context).toContain(change.state);
    expect(onMain.includes(`work-${change.id}`), context).toBe(change.state === "merged");
    if (change.state === "blocked") expect(change.detail, context).toContain("`warden ");
    expect(change.cost_usd ?? 0, context).toBeLessThanOrEqual(CAP + REPLY_USD);
  }
  const line = lines(fleet.git(repo, "log", "--first-parent", "--format=%H %s", `${start}..main`));
  const wardens = line.filter((entry) => !entry.endsWith(" By the user")).map((entry) => entry.split(" ")[0]);
  expect(wardens).toHaveLength(changes.filter(({ state }) => state === "merged").length);
  const passedCommits = new Set(lines(read(passed)));
  expect(wardens.filter((commit) => !passedCommits.has(commit))).toEqual([]);
  expect(onMain.filter((file) => file.startsWith("user-")).sort()).toEqual(usersCommits.sort());
  expect([onMain.includes("broken"), onMain.filter((file) => file.startsWith("rival-")).length > 1]).toEqual([
    false,
    false,
  ]);

  expect(fleet.git(repo, "status", "--porcelain")).toBe("?? uncommitted");
  const branches = new Set(changes.map(({ branch }) => `refs/heads/${branch}`));
  const refs = lines(
    fleet.git(repo, "for-each-ref", "--format=%(refname)", "refs/heads/warden", "refs/warden/open"),
  );
  expect(refs.filter((ref) => !branches.has(ref))).toEqual([]);
  expect(
    ["workspaces", "secrets/changes", "environments"].flatMap((folder) =>
      fs.readdirSync(fleet.inData(folder)),
    ),
  ).toEqual([]);
  expect([kills > 0, usersCommits.length > 0, wardens.length > CHANGES / 2]).toEqual([true, true, true]);
});

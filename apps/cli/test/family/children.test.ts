import fs from "node:fs";
import path from "node:path";
import { ENDPOINTS } from "@warden/protocol";
import {
  awaitFile,
  LAUNCHER,
  lendAccess,
  listen,
  REPLY_USD,
  read,
  startFleet,
  startParent,
  until,
  untilGone,
  withAgents,
} from "@warden/test-kit";
import { expect, test } from "vitest";

const WARDEN = `'${process.execPath}' '${LAUNCHER}'`;
const SLEEP = ["sleep", "300"];
const ids = (runs) => runs.map(({ id }) => id);

test("a run's token reaches itself and its children, outlives a daemon, and ends with its run", async () => {
  const fleet = await startFleet({ dataName: "d".repeat(110) });
  const other = await fleet.post({ command: SLEEP, name: "other" });
  const parent = await startParent(fleet);
  const socketFolder = path.dirname(parent.env.WARDEN_URL.replace("unix:", ""));
  const { ino } = fs.statSync(socketFolder);
  await fleet.stop();
  await fleet.start();
  expect([fs.statSync(socketFolder).ino, fs.readdirSync(socketFolder)]).toEqual([ino, ["run.sock"]]);
  await fleet.expect(4, ["ls"], { env: { ...parent.env, WARDEN_TOKEN: "" } });

  const stream = await listen(fleet, "/api/v1/events", parent.headers);
  const child = await fleet.json(["run", "--name", "kid", "--", ...SLEEP], 0, { env: parent.env });
  expect(child).toMatchObject({ parent_id: parent.id, actor: `run:${parent.id}`, trigger: "api" });

  async function admitted(id) {
    const names = [];
    for (const [name, { method, path }] of Object.entries(ENDPOINTS)) {
      const init = { method: method.toUpperCase(), headers: parent.headers };
      // A body that no route takes, so that a request that is let in changes nothing.
      const reply = await fleet.api(path.replace("{id}", id), {
        ...init,
        body: method === "get" ? undefined : "[]",
      });
      await reply.body?.cancel();
      if (reply.status !== 403) names.push(name);
    }
    return names.sort();
  }
  const always = [
    "cancelQueued",
    "compareChanges",
    "dispatch",
    "dispatchBatch",
    "dispatchPlan",
    "fleetEvents",
    "listRuns",
    "liveness",
    "previewPlan",
    "readiness",
    "whoami",
  ];
  const reads = [...always, "diff", "events", "files", "getChange", "getRun", "logs"];
  expect(await admitted(other)).toEqual(always);
  expect(await admitted(parent.id)).toEqual(reads.toSorted());
  expect(await admitted("kid")).toEqual([...reads, "cancel", "commits", "send"].sort());

  await fleet.ok(["queue", "pause"]);
  const waiting = await fleet.sh("true", { tags: ["theirs"] });
  const swept = await fleet.api("/api/v1/queue/cancel", { headers: parent.headers, body: { tag: "theirs" } });
  expect(await swept.json()).toEqual({ runs: [], left: 0 });
  expect((await fleet.show(waiting)).state).toBe("queued");
  await fleet.ok(["queue", "resume"]);

  const roundAbout = [
    ["daemon", "stop"],
    ["rescue", "kill", other],
    ["--data-dir", fleet.data, "cancel", other],
  ];
  for (const args of [["cancel", "other"], ["doctor"], ...roundAbout])
    await fleet.expect(4, args, { env: parent.env });
  expect(JSON.stringify(await parent.call("runs/othe"))).not.toContain("other");
  expect((await parent.call("runs", { command: SLEEP, name: "other" })).error).not.toContain(other);
  expect(await parent.call("runs")).toMatchObject({ runs: [{ id: child.id }], total: 1 });
  const keyed = { body: { command: ["true"] }, headers: { "idempotency-key": "k" } };
  const operators = await (await fleet.api("/api/v1/runs", keyed)).json();
  Object.assign(keyed.headers, parent.headers);
  const second = await (await fleet.api("/api/v1/runs", keyed)).json();
  expect(second.id).not.toBe(operators.id);
  expect((await parent.call("runs/kid/cancel", {})).detail).toBe(`cancelled by run:${parent.id}`);

  await fleet.ok(["cancel", parent.id]);
  await until("its stream is cut", () => stream.isOver);
  expect(stream.messages[0]).toEqual({ event: "snapshot", data: { runs: [] } });
  expect(new Set(stream.messages.slice(1).map(({ data }) => data.id))).toEqual(
    new Set([child.id, second.id]),
  );
  expect((await parent.call("whoami")).status).toBe(401);
  for (const file of fs.readdirSync(fleet.data, { recursive: true })) {
    const at = fleet.inData(file);
    if (fs.statSync(at, { throwIfNoEntry: false })?.isFile())
      expect(read(at), file).not.toContain(parent.token);
  }
});

test("children start from their parent's commits, stay in its place, and are limited in depth and number", async () => {
  const fleet = await startFleet({ config: { children: { max_depth: 2, max_runs: 5 } } });
  const [repo, elsewhere] = [fleet.repo(), fleet.repo("elsewhere")];
  await fleet.ok(["project", "add", "foreign", elsewhere]);
  const parent = await startParent(fleet, { repo });
  const { workspace } = (await fleet.show(parent.id)).git;
  fs.writeFileSync(path.join(workspace, "a.txt"), "the parent's\n");
  fleet.git(workspace, "commit", "-am", "Work");
  const reader = await fleet.json(["run", "--wait", "--", "cat", "a.txt"], 0, {
    env: parent.env,
    cwd: workspace,
  });
  expect([reader.git.repo, await fleet.logs(reader.id)]).toEqual([repo, "the parent's\n"]);

  // The parent can merge a child's branch, and does not take it for its own work if it leaves it.
  const options = { env: parent.env, cwd: workspace };
  fs.writeFileSync(path.join(workspace, "dirty.txt"), "dirty\n");
  const writer = await fleet.json(
    ["run", "--wait", "--include-dirty", "--", "mv", "dirty.txt", "b.txt"],
    0,
    options,
  );
  expect(fleet.git(workspace, "show", `${writer.git.branch}:b.txt`)).toBe("dirty");
  const outsider = await fleet.expect(2, ["run", "--repo", workspace, "--", "true"]);
  expect(outsider.stderr).toContain(`is in the workspace of run ${parent.id}`);

  const plain = await startParent(fleet, { cwd: repo });
  for (const { call } of [parent, plain]) {
    for (const wider of [
      { repo: elsewhere },
      { cwd: elsewhere },
      { project: "foreign" },
      { push: true },
      { pr: true },
      { runtime: "kubernetes" },
    ]) {
      expect(await call("runs", { command: ["true"], ...wider })).toMatchObject({
        status: 403,
        error: expect.stringMatching(/^a child run cannot/),
      });
    }
  }

  let last = parent;
  const line = [];
  for (const _ of ["child", "grandchild"]) {
    const { command, asRun } = lendAccess(fleet);
    line.push((await last.call("runs", { command })).id);
    last = await asRun();
  }
  expect((await last.call("runs", { command: ["true"] })).error).toContain("only 2 levels deep");
  expect((await parent.call(`runs/${line[1]}`)).status).toBe(403);
  const racing = await Promise.all([1, 2, 3].map(() => parent.call("runs", { command: SLEEP })));
  expect(racing.map(({ status }) => status).sort()).toEqual([201, 403, 403]);

  await fleet.ok(["cancel", parent.id]);
  expect(ids((await fleet.get("/api/v1/runs?state=open")).runs)).toEqual([plain.id]);
  expect(await fleet.show(line[1])).toMatchObject({
    state: "cancelled",
    detail: expect.stringContaining(parent.id),
  });
});

test("waiting parents that fill every slot still get their children run, and children outlive one that succeeds", async () => {
  const fleet = await startFleet({ config: { max_concurrent: 2 } });
  await fleet.ok(["project", "add", "app", fleet.repo(), "--max-concurrent", "1"]);
  const nested = `${WARDEN} run -- true && ${WARDEN} run -- ${WARDEN} run --wait -- true && ${WARDEN} wait --all`;
  const parents = [await fleet.sh(nested, { project: "app" }), await fleet.sh(nested)];
  const hog = await fleet.post({ command: SLEEP });
  for (const id of parents) expect((await fleet.closed(id)).state, await fleet.logs(id)).toBe("succeeded");
  await fleet.running(hog);

  const withServer = `${WARDEN} run --name server -- sleep 300 && ${WARDEN} run --wait -- true && ${WARDEN} cancel server`;
  expect((await fleet.closed(await fleet.sh(withServer))).state).toBe("succeeded");

  await fleet.closed(await fleet.sh(`${WARDEN} run --name orphan -- sh -c '${awaitFile("go")}'`));
  fleet.touch("go");
  expect((await fleet.closed("orphan")).state).toBe("succeeded");
});

test("an agent's children have no more than it has, and the family keeps to its cap with no daemon", async () => {
  const scripts = { parent: [] };
  const config = {
    agents: { deployer: { env: { DEPLOY: "yes" } }, lax: { permissions: "all", allow: ["WebFetch"] } },
  };
  const { fleet, model, repo } = await withAgents({ scripts, config });
  const [access, middle] = [lendAccess(fleet), lendAccess(fleet)];
  const work = { text: "Working.", shell: "sleep 0.3" };
  const first = `${access.script}; printenv WARDEN_TOKEN; ${awaitFile(fleet.file("go"))}`;
  scripts.parent.push({ text: "Waiting.", shell: first }, ...Array(20).fill(work));
  const max_usd = 9 * REPLY_USD;
  const id = await fleet.post({ repo, prompt: "SCRIPT:parent", allow: "Bash", max_usd });
  const parent = await access.asRun();
  await fleet.when(id, "has spent", ({ cost_usd }) => cost_usd > 0);

  // A command in between passes the limits on.
  const between = await parent.call("runs", { command: middle.command });
  for (const { call } of [parent, await middle.asRun()]) {
    for (const wider of [{ permissions: "all" }, { allow: "WebFetch" }, { agent: "deployer" }, { max_usd }]) {
      expect((await call("runs", { prompt: "SCRIPT:hello", ...wider })).status, JSON.stringify(wider)).toBe(
        403,
      );
    }
  }
  await parent.call(`runs/${between.id}/cancel`, {});

  fs.mkdirSync(fleet.file("planted"));
  fs.writeFileSync(fleet.file("planted", "claude"), "#!/bin/sh\nexit 9\n", { mode: 0o755 });
  const env = { PATH: `${fleet.file("planted")}:${fleet.env.PATH}` };
  const cheap = await parent.call("runs", { prompt: "SCRIPT:hello", agent: "lax", env });
  expect(cheap).toMatchObject({ permissions: "ask", allow: ["Bash"] });
  expect((await fleet.closed(cheap.id)).state).toBe("succeeded");

  // That one gave back what it did not spend, or this much would not be left.
  const dear = await parent.call("runs", { prompt: "SCRIPT:spend", max_usd: 4.5 * REPLY_USD });
  const members = [await fleet.running(id), await fleet.running(dear.id)];
  await fleet.crash();
  fleet.touch("go");
  for (const { pid } of members) await untilGone(pid);
  await fleet.start();

  const closed = await Promise.all([id, cheap.id, dear.id].map((each) => fleet.closed(each)));
  expect(closed[0]).toMatchObject({
    reason: "budget_exceeded",
    detail: expect.stringContaining("its children hold"),
  });
  // Each of the two may pass its part by the reply that reaches it.
  expect(closed.reduce((sum, { cost_usd }) => sum + cost_usd, 0)).toBeLessThan(max_usd + 2 * REPLY_USD);
  expect(model.requests.some(({ raw }) => raw.includes(parent.token))).toBe(true);
  expect(JSON.stringify([await fleet.logs(id), await fleet.events(id)])).not.toContain(parent.token);
});

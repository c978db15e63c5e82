import fs from "node:fs";
import { lines, until } from "@warden/test-kit";
import { expect, test } from "vitest";
import { HOLD, onCluster, PATIENCE_MS, SLOW } from "./kubernetes-support.ts";

test(
  "a run's work and output come out of its pod, through an outage and with the daemon dead at its end",
  SLOW,
  async () => {
    const { fleet, repo, relay, kubectl, ...on } = await onCluster();
    const script = `id -u; cat a.txt; echo "$KEY$WARDEN_TOKEN" >/dev/stderr
    echo .cache >.gitignore; mkdir .cache; touch .cache/big; git add .; git commit -qm Ignore
    ln -s /etc/passwd link; echo live >b.txt; git config core.fsmonitor 'touch ${fleet.file("ran")}'
    echo ready; ${HOLD}; seq 300000; printf '\\377\\0'; echo last >b.txt; rm a.txt; exit 3`;
    const id = await fleet.sh(script, { repo, env: { KEY: "s3cret-$(HOME)" } });
    await on.prints(id, "ready");
    expect(await fleet.show(id)).toMatchObject({ state: "running", pid: null, git: { workspace: null } });
    expect((await fleet.ok(["diff", id])).stdout).toContain("+live");
    expect(fs.existsSync(fleet.inData("workspaces", id, ".cache"))).toBe(false);
    expect((await fleet.check("kubernetes", "ok")).detail).toContain(on.namespace);
    await until("it is counted", async () =>
      (await fleet.check("leaks", "ok")).detail.includes("1 Kubernetes Job"),
    );

    const job = JSON.parse(await kubectl(["get", "job", `warden-${id}-1`, "--output=json"]));
    expect(job.spec.backoffLimit).toBe(0);
    expect(job.spec.template.spec.containers[0].resources.requests).toEqual({
      cpu: "10m",
      memory: "33554432",
    });
    expect(await kubectl(["get", "jobs,pods", "--output=json"])).not.toContain("s3cret");
    expect(lines(await on.made()).map((name) => name.split("/")[0])).toEqual(["job.batch", "pod", "secret"]);

    relay.cut();
    const blind = await on.when(id, "is unknown", ({ activity, detail }) => activity === "unknown" && detail);
    expect(blind).toMatchObject({ state: "running", detail: expect.stringContaining("cannot see the run") });
    await fleet.check("kubernetes", "fail");
    expect((await fleet.expect(1, ["run", "--", "true"])).stderr).toContain("cannot be reached");
    relay.mend();
    await on.when(id, "is seen again", ({ activity }) => activity === "working");

    await fleet.crash();
    await on.release(id);
    await on.workEnds(id);
    await fleet.start();
    const { git, ...run } = await on.closed(id);
    expect(run).toMatchObject({
      state: "failed",
      reason: "exit_code",
      exit_code: 3,
      attempt: 1,
      warnings: [],
    });
    const numbers = Array.from({ length: 300_000 }, (_, index) => `${index + 1}\n`).join("");
    const expected = Buffer.from(`1000\noriginal\ns3cret-$(HOME)\nready\n${numbers}\xff\0`, "latin1");
    expect((await fleet.ok(["logs", id])).bytes.equals(expected)).toBe(true);
    expect(fleet.git(repo, "ls-tree", "--name-only", git.branch)).toBe(".gitignore\nb.txt\nlink");
    expect(fleet.git(repo, "show", `${git.branch}:b.txt`, `${git.branch}:link`)).toBe("last\n/etc/passwd");
    expect([git.commits, fs.existsSync(fleet.file("ran"))]).toEqual([2, false]);
    await on.nothingIsLeft();
  },
);

test("what keeps a pod from running is named, and what a cluster cannot give is refused", SLOW, async () => {
  const { fleet, repo, kubectl, config, relay, ...on } = await onCluster({ sandbox: { memory: "150M" } });
  const [noImage, noProgram, greedy] = await Promise.all([
    fleet.sh("true", { image: "localhost/none:test" }),
    fleet.post({ command: ["no-such-program"] }),
    fleet.sh("echo kept >b.txt; exec node -e 'for (const all = []; ; ) all.push(Buffer.alloc(1e7, 1))'", {
      repo,
    }),
  ]);
  const failure = (reason, text) => ({ state: "failed", reason, detail: expect.stringContaining(text) });
  expect(await on.closed(noImage)).toMatchObject(
    failure("spawn_failed", "localhost/none:test cannot be pulled"),
  );
  expect(await on.closed(noProgram)).toMatchObject({
    ...failure("spawn_failed", "no-such-program"),
    warnings: [expect.stringContaining("starts in an empty one")],
  });
  expect(await on.closed(greedy)).toMatchObject({
    ...failure("out_of_memory", "limit of 150"),
    git: { commits: 1 },
  });
  expect((await fleet.expect(2, ["run", "--interactive", "--", "sh"])).stderr).toContain("has no terminal");
  expect((await fleet.expect(2, ["run", "--network", "none", "--", "true"])).stderr).toContain(
    "NetworkPolicy",
  );

  async function restartWith(kubernetes) {
    await fleet.stop();
    fleet.configure({ ...config, kubernetes: { ...config.kubernetes, ...kubernetes } });
    await fleet.start();
  }
  await restartWith({ node_selector: { gpu: "yes" } });
  const [cancelled, hopeless] = await Promise.all([fleet.sh("true"), fleet.sh("true")]);
  const waiting = await on.when(cancelled, "says why it waits", ({ detail }) => detail);
  expect(waiting).toMatchObject({
    state: "starting",
    detail: expect.stringMatching(/cannot be scheduled.*selector/),
  });
  // Its Job cannot be removed now, and is left to the count of leaks.
  relay.cut();
  await on.when(cancelled, "is out of reach", ({ detail }) => detail.includes("cannot be reached"));
  expect((await fleet.json(["cancel", cancelled])).runs).toMatchObject([
    { state: "cancelled", started_at: null },
  ]);
  relay.mend();
  await restartWith({ node_selector: { gpu: "yes" }, start_timeout: "1s" });
  expect(await on.closed(hopeless)).toMatchObject(failure("spawn_failed", "cannot be scheduled"));
  await on.nothingIsLeft();

  await kubectl(["create", "quota", "none", "--hard=pods=0"]);
  expect(await on.closed(await fleet.sh("true"))).toMatchObject(failure("spawn_failed", "quota"));
  await kubectl(["patch", "role", "warden", "--type=json", '--patch=[{"op":"remove","path":"/rules/3"}]']);
  await restartWith({});
  expect((await fleet.check("kubernetes", "fail")).detail).toContain(
    "may not create secrets, delete secrets",
  );
  expect((await fleet.expect(1, ["run", "--", "true"])).stderr).toContain("rbac.yaml");
});

test(
  "an evicted run keeps its work if the daemon is there, and otherwise says what was lost",
  SLOW,
  async () => {
    const { fleet, repo, kubectl, namespace, ...on } = await onCluster({
      kubernetes: { copy_interval: "1s" },
    });
    const script = `[ -e b.txt ] && exec cat b.txt; echo early >b.txt; echo ready; ${HOLD}; echo late >b.txt; sleep 1000`;
    const [evicted, deleted] = await Promise.all([fleet.sh(script, { repo }), fleet.sh(script, { repo })]);
    for (const id of [evicted, deleted]) await on.prints(id, "ready");

    const name = (await on.podOf(evicted)).replace("pod/", "");
    await kubectl(
      ["create", "--raw", `/api/v1/namespaces/${namespace}/pods/${name}/eviction`, "--filename=-"],
      JSON.stringify({ apiVersion: "policy/v1", kind: "Eviction", metadata: { name, namespace } }),
    );
    const isInterrupted = ({ state }) => state === "interrupted";
    expect(await on.when(evicted, "is interrupted", isInterrupted)).toMatchObject({
      detail: expect.stringMatching(/its pod was evicted.*its work and output were collected first/),
      warnings: [],
    });

    await until(
      "a copy is made",
      () => fs.existsSync(fleet.inData("workspaces", deleted, "b.txt")),
      PATIENCE_MS,
    );
    await fleet.crash();
    await on.release(deleted);
    await kubectl(["delete", await on.podOf(deleted), "--now"]);
    await fleet.start();
    const loss = expect.stringMatching(/its pod was deleted.*the work that it did since 20\S+ is lost/);
    expect(await on.when(deleted, "is interrupted", isInterrupted)).toMatchObject({ detail: loss });

    for (const id of [evicted, deleted]) await fleet.ok(["resume", id]);
    expect(await on.closed(evicted)).toMatchObject({ state: "succeeded", attempt: 2, warnings: [] });
    expect(await on.closed(deleted)).toMatchObject({ state: "succeeded", attempt: 2, warnings: [loss] });
    for (const id of [evicted, deleted])
      expect(await fleet.logs(id)).toMatch(/^ready\n(Terminated\n)?early\n$/);
    await on.nothingIsLeft();
  },
);

test("a run whose output cannot be written in its pod fails as output_lost", SLOW, async () => {
  const { fleet, ...on } = await onCluster({ disk_full_timeout: "1s" });
  // Every write to /dev/full fails as on a full disk. The pod's volume is the node's disk, which no test may fill.
  const id = await fleet.sh('ln -sf /dev/full "/warden/runs/$WARDEN_RUN_ID/output.log"; seq 100000');
  expect(await on.closed(id)).toMatchObject({ state: "failed", reason: "output_lost" });
  await on.nothingIsLeft();
});

test("exec works in a run's pod, and what it writes is saved with the run", SLOW, async () => {
  const { fleet, repo, ...on } = await onCluster();
  const id = await fleet.sh(`echo ready; ${HOLD}`, { repo, env: { WORD: "given" } });
  await on.prints(id, "ready");
  const { port } = await on.when(id, "is running", ({ state }) => state === "running");
  const script = 'cat a.txt - > b.txt; echo "$WORD $WARDEN_PORT"; exit 7';
  const result = await fleet.expect(7, ["exec", id, "--", "sh", "-c", script], { input: "typed\n" });
  expect(result.stdout).toBe(`given ${port}\n`);
  await on.release(id);
  const { git } = await on.closed(id);
  expect(fleet.git(repo, "show", `${git.branch}:b.txt`)).toBe("original\ntyped");
  expect((await fleet.spawn(["shell", id]).done).stderr).toContain("has ended, and its pod with it");
  await on.nothingIsLeft();
});

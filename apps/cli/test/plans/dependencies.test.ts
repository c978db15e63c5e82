import { startFleet, startParent } from "@warden/test-kit";
import { expect, test } from "vitest";
import { withOrigin } from "../changes/support.ts";

const sh = (script: string): string[] => ["sh", "-c", script];

test("a run waits with no slot, through a crash, and its change holds the work of all that it follows", async () => {
  const { fleet, repo, diffed, changeOf } = await withOrigin({}, { config: { max_concurrent: 1 } });
  const gate = `until test -e ${fleet.file("go")}; do sleep 0.05; done`;
  const [last, idle, one, two, plain] = await fleet.batch([
    { repo, after: ["idle", "two", "plain"], push: true, command: sh("cat one two | tee three") },
    { repo, name: "idle", after: "one", command: ["true"] },
    { repo, name: "one", command: sh(`${gate}; echo 1 > one`) },
    { repo, name: "two", command: sh("echo 2 > two") },
    { name: "plain", command: ["true"] },
  ]);
  await fleet.running(one.id);
  expect(await fleet.show(last.id)).toMatchObject({
    waiting_for: "dependency",
    after: [idle.id, two.id, plain.id],
  });
  await fleet.crash();
  fleet.touch("go");
  await fleet.start();

  expect(await fleet.closed(last.id)).toMatchObject({ state: "succeeded", git: { pushed: true } });
  expect(await fleet.logs(last.id)).toBe("1\n2\n");
  expect([await diffed(last), await diffed(last, "--run")]).toEqual([["one", "three", "two"], ["three"]]);
  expect(await changeOf(last)).toMatchObject({ state: "ready", target: "main" });
  await fleet.ok(["merge", last.id]);
  expect((await changeOf(one)).state).toBe("merged");
});

test("a failure stops the whole chain, and a retry brings it back on the dependencies as they now stand", async () => {
  const { fleet, repo, followUp } = await withOrigin();
  const runs = await fleet.batch([
    { repo, name: "a", command: sh(`test -e ${fleet.file("fixed")} && echo a > a`) },
    { repo, name: "b", command: ["false"] },
    { repo, name: "c", after: ["a", "b"], command: sh("cat a b > c") },
    { repo, name: "d", after: ["c"], command: ["cat", "c"] },
  ]);
  const [a, b, c, d] = await Promise.all(runs.map(({ id }) => fleet.closed(id)));
  for (const run of [c, d]) expect(run).toMatchObject({ reason: "dependency_failed", started_at: null });
  expect(c.detail).toContain(`warden retry ${c.id}`);

  const early = await fleet.closed((await fleet.json(["retry", "c"])).id);
  expect([early.reason, (await fleet.show("d")).id]).toEqual(["dependency_failed", d.id]);

  await followUp(b, "echo b > b");
  fleet.touch("fixed");
  const again = await fleet.json(["retry", a.id]);
  expect(await fleet.json(["retry", "c"])).toMatchObject({
    after: [again.id, b.id],
    warnings: [expect.stringContaining("brings back 1 run")],
  });
  expect(await fleet.closed("d")).toMatchObject({ state: "succeeded", retried_from: d.id });
  expect(await fleet.logs("d")).toBe("a\nb\n");
});

test("a cycle, an unknown name and another's run are refused, and nothing is dispatched", async () => {
  const fleet = await startFleet();
  async function refusal(...afters: string[]): Promise<string> {
    const lines = afters.map((after, index) =>
      JSON.stringify({ name: `n${index}`, after, command: ["true"] }),
    );
    const input = ['{"command":["true"]}', ...lines].join("\n");
    return (await fleet.expect(2, ["run", "--batch", "-"], { input })).stderr;
  }
  expect(await refusal("n1", "n0")).toMatch(/line 2: .*"n0" after "n1" after "n0"/);
  expect(await refusal("n1", "nowhere")).toMatch(/line 3: .*"nowhere"/);
  expect((await fleet.get("/api/v1/runs")).total).toBe(0);

  const parent = await startParent(fleet);
  const other = await fleet.sh("true");
  for (const after of [other, parent.id])
    expect((await parent.call("runs", { command: ["true"], after })).status).toBe(403);
  const child = await parent.call("runs", { command: ["true"], name: "child" });
  const next = await parent.call("runs", { command: ["true"], after: "child" });
  expect(await fleet.closed(next.id)).toMatchObject({ state: "succeeded", after: [child.id] });
});

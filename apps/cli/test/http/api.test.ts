import { awaitFile, listen, read, startFleet, until } from "@warden/test-kit";
import { expect, test } from "vitest";

test("a client with only a URL needs the token, and then runs where it stands", async () => {
  const fleet = await startFleet();
  const remote = { WARDEN_URL: fleet.daemon.url, WARDEN_DATA_DIR: fleet.file("none") };
  await fleet.expect(4, ["ls"], { env: remote });
  const env = { ...remote, WARDEN_TOKEN: read(fleet.inData("token")) };
  const { stdout } = await fleet.ok(["run", "-f", "--", "sh", "-c", 'echo "$PWD"'], { env });
  expect(stdout).toBe(`${fleet.dir}\n`);
});

test("bad requests are explained, and make no run", async () => {
  const fleet = await startFleet();
  const cases = [
    ["{", 400, "the body is not valid JSON"],
    ["[]", 400, "the body must be an object, not a list"],
    [{}, 400, "a run needs a prompt or a command"],
    [{ command: [] }, 400, '"command" must not be empty'],
    [{ command: "true" }, 400, '"command" must be a list, not text'],
    [{ command: ["a\0b"] }, 400, '"command[0]" must not hold a NUL character'],
    [{ comand: ["true"] }, 400, '"comand" is not a known key; the closest is "command"'],
    [{ command: ["true"], prompt: "x" }, 400, "a run takes a prompt or a command, and this has both"],
    [{ command: ["true"], max_usd: "lots" }, 400, '"max_usd" must be a number, not text'],
    [{ command: ["true"], max_usd: 1 }, 400, "a command reports no cost, so a cap on it cannot be enforced"],
    [{ command: ["true"], timeout: "0s" }, 400, '"timeout" must be longer than no time at all'],
    [
      { command: ["true"], cwd: "here" },
      400,
      'the path "here" is relative, and this request comes from no directory',
    ],
    [
      { command: ["true"], name: "x".repeat(20_000_000) },
      413,
      "the request is larger than the limit of 8 MiB",
    ],
  ];
  for (const [body, status, error] of cases) {
    const reply = await fleet.api("/api/v1/runs", { body });
    expect([reply.status, await reply.json()]).toMatchObject([
      status,
      { error, next_step: expect.any(String) },
    ]);
  }
  for (const [route, status] of [
    ["runs?limit=x", 400],
    ["runs?state=done", 400],
    ["runs?cursor=x", 400],
    ["runs?tag=a&tag=b", 400],
    ["runs/none", 404],
    ["none", 404],
  ]) {
    const reply = await fleet.api(`/api/v1/${route}`);
    expect([route, reply.status, await reply.json()]).toMatchObject([
      route,
      status,
      { next_step: expect.any(String) },
    ]);
  }
  expect((await fleet.get("/api/v1/runs?state=&limit=&cursor=")).total).toBe(0);
});

test("one key makes one run, through a race and a crash", async () => {
  const fleet = await startFleet();
  const post = (body) => fleet.api("/api/v1/runs", { body, headers: { "idempotency-key": "once" } });
  const idOf = async () => (await (await post({ name: "only", command: ["true"] })).json()).id;
  const ids = await Promise.all([idOf(), idOf(), idOf()]);
  await fleet.closed(ids[0]);
  await fleet.crash();
  await fleet.start();

  expect(new Set([...ids, await idOf()]).size).toBe(1);
  expect((await post({ command: ["false"] })).status).toBe(409);
  expect(await fleet.get("/api/v1/runs")).toMatchObject({ total: 1, runs: [{ trigger: "api" }] });
});

test("pages hold each run once, newest first, while runs are closing", async () => {
  const fleet = await startFleet({ config: { max_concurrent: 2 } });
  const runs = await fleet.batch(Array.from({ length: 40 }, () => ({ command: ["true"] })));
  const newestFirst = runs.map(({ id }) => id).reverse();
  await until("all have closed", async () => {
    const listed = [];
    for (let cursor = ""; cursor !== null; ) {
      const page = await fleet.get(`/api/v1/runs?limit=7&cursor=${encodeURIComponent(cursor)}`);
      expect(page.total).toBe(40);
      listed.push(...page.runs);
      cursor = page.next_cursor;
    }
    expect(listed.map(({ id }) => id)).toEqual(newestFirst);
    return listed.every(({ ended_at }) => ended_at);
  });
});

test("the fleet's stream gives a snapshot, then changes; logs and events resume from a position", async () => {
  const fleet = await startFleet();
  const { id } = await fleet.running(await fleet.sh(`printf 'a\\nb\\nc\\n'; ${awaitFile("go")}`));
  const { messages } = await listen(fleet, "/api/v1/events");
  const events = await listen(fleet, `/api/v1/runs/${id}/events?follow=true`, { "last-event-id": "3" });
  await until("it has a snapshot", () => messages.length > 0);
  fleet.touch("go");
  await until("the run closes", () =>
    messages.some(({ event, data }) => event === "run" && data.state === "succeeded"),
  );
  await until("its events end", () => events.isOver);

  expect(messages[0]).toMatchObject({ event: "snapshot", data: { runs: [{ id, state: "running" }] } });
  expect(messages[0].data.runs[0]).not.toHaveProperty("internal");
  expect(events.messages.map(({ data }) => data.seq)).toEqual([4, 5]);
  const logs = async (query) => (await fleet.api(`/api/v1/runs/${id}/logs?${query}`)).text();
  expect([await logs("offset=2"), await logs("tail=1"), await logs("tail=9"), await logs("tail=0")]).toEqual([
    "b\nc\n",
    "c\n",
    "a\nb\nc\n",
    "",
  ]);
});

import fs from "node:fs";
import { ENDPOINTS } from "@warden/protocol";
import { ROUTES } from "@warden/protocol/api/routes";
import { listen, read, startFleet, until } from "@warden/test-kit";
import { expect, test } from "vitest";

const as = (token) => ({ authorization: token ? `Bearer ${token}` : "" });

async function statusOf(fleet, name, token) {
  const { method, path } = ENDPOINTS[name];
  const reply = await fleet.api(path.replace("{id}", "nothing"), {
    method: method.toUpperCase(),
    headers: as(token),
  });
  await reply.body?.cancel();
  return reply.status;
}

test("every route declares a permission, and holds each kind of token to it", async () => {
  const fleet = await startFleet();
  const add = async (body) => (await (await fleet.api("/api/v1/tokens", { body })).json()).token;
  const [full, viewer] = [await add({ name: "full" }), await add({ name: "viewer", read_only: true })];
  const outcome = async (name, token) => {
    const status = await statusOf(fleet, name, token);
    return status === 401 || status === 403 ? status : "in";
  };
  const expected = {
    public: ["in", "in", "in", "in"],
    read: [401, 401, "in", "in"],
    write: [401, 401, 403, "in"],
  };
  for (const name of Object.keys(ENDPOINTS)) {
    const seen = [];
    for (const token of [null, "wdn_wrong", viewer, full]) seen.push(await outcome(name, token));
    expect(seen, name).toEqual(expected[ROUTES[name].permission]);
  }
  const namesOf = (holds) => Object.keys(ENDPOINTS).filter(holds);
  const changing = namesOf((name) => ENDPOINTS[name].method !== "get" && ROUTES[name].permission !== "write");
  expect(changing).toEqual(["verifyStore", "addLoginLink", "logOut"]);
  expect(namesOf((name) => ROUTES[name].permission === "public")).toEqual(["liveness", "readiness"]);
});

test("a named token is stored hashed, names its actions, outlives a restart, and is revoked at once", async () => {
  const fleet = await startFleet();
  const { stdout } = await fleet.ok(["token", "add", "ci"]);
  expect(stdout).toMatch(/^wdn_\S+\n$/);
  const token = stdout.trim();
  expect((await fleet.expect(2, ["token", "add", "ci"])).stderr).toContain('a token named "ci" already');
  await fleet.crash();
  await fleet.start();

  const env = { WARDEN_URL: fleet.daemon.url, WARDEN_TOKEN: token };
  const run = await fleet.json(["run", "--", "sleep", "300"], 0, { env });
  await fleet.ok(["cancel", run.id], { env });
  const { entries } = await fleet.get("/api/v1/feed");
  expect([run.actor, entries.find(({ type }) => type === "cancel").actor]).toEqual(["token:ci", "token:ci"]);
  expect(await (await fleet.api("/api/v1/whoami", { headers: as(token) })).json()).toEqual({
    actor: "token:ci",
    kind: "token",
    read_only: false,
    run_id: null,
  });
  expect((await fleet.ok(["token", "ls"])).stdout).toMatch(/^default +full.*\nci +full/m);
  for (const file of fs.readdirSync(fleet.data, { recursive: true })) {
    if (fs.statSync(fleet.inData(file)).isFile()) expect(read(fleet.inData(file)), file).not.toContain(token);
  }

  const [revoked, kept] = [
    await listen(fleet, "/api/v1/events", as(token)),
    await listen(fleet, "/api/v1/events"),
  ];
  await fleet.ok(["token", "rm", "ci"]);
  await until("its stream is cut", () => revoked.isOver);
  expect(kept.isOver).toBe(false);
  await fleet.expect(4, ["ls"], { env });

  const first = read(fleet.inData("token")).trim();
  await fleet.ok(["token", "rm", "default"]);
  expect(await statusOf(fleet, "listRuns", first)).toBe(401);
  expect((await fleet.get("/api/v1/tokens")).tokens.map(({ name }) => name)).toEqual(["default"]);
});

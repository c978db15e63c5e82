import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { ENDPOINTS } from "@warden/protocol";
import { Fleet, installCopy, read, spoil, startFleet, until } from "@warden/test-kit";
import { expect, test } from "vitest";

/** As a browser or a proxy would ask; `fetch` cannot set Host. `text` grows until `done`. */
function ask(fleet, route, { method = "GET", body, ...headers } = {}) {
  return new Promise((resolve, reject) => {
    const request = http.request(
      new URL(route, fleet.daemon.url),
      { method, headers, agent: false },
      (response) => {
        const reply = { status: response.statusCode, headers: response.headers, text: "" };
        response
          .on("error", () => {})
          .on("data", (chunk) => {
            reply.text += chunk;
          });
        reply.done = new Promise((end) => response.on("close", () => end(reply)));
        resolve(reply.headers["content-type"] === "text/event-stream" ? reply : reply.done);
      },
    );
    request.on("error", reject).end(body && JSON.stringify(body));
  });
}

const statusOf = async (...args) => (await ask(...args)).status;
const jsonOf = async (...args) => JSON.parse((await ask(...args)).text);
const KEY = "warden-session-key";
const sessionOf = ({ headers }) => ({
  cookie: headers["set-cookie"][0].split(";")[0],
  [KEY]: new URLSearchParams(headers.location.slice(1)).get(KEY),
});
const newLink = async (fleet, body = {}, headers = {}) =>
  (await (await fleet.api("/api/v1/login-links", { body, headers })).json()).path;

test("a link logs in once; its session is held to Host and Origin, outlives the daemon, and ends with its token", async () => {
  const proxy = "https://warden.example";
  const fleet = await startFleet({ config: { web: { origins: [`${proxy}/`] } } });
  const printed = new URL((await fleet.ok(["web"])).stdout);
  const link = printed.pathname + printed.search;
  expect(printed.origin).toBe(proxy);
  expect(await statusOf(fleet, link, { host: "other.example" })).toBe(403);
  expect(await statusOf(fleet, link, { method: "HEAD" })).toBe(200);
  const login = await ask(fleet, link, { host: "warden.example" });
  expect(login.headers["set-cookie"][0].split("; ")).toEqual(
    expect.arrayContaining(["HttpOnly", "SameSite=Strict", "Secure"]),
  );
  expect(await statusOf(fleet, link)).toBe(401);
  const brief = await (await fleet.api("/api/v1/login-links", { body: { expires: "1ms" } })).json();
  await until("the link has expired", () => Date.now() > Date.parse(brief.expires_at));
  expect(await statusOf(fleet, brief.path)).toBe(401);
  expect((await fleet.api("/api/v1/login-links", { body: { expires: "2d" } })).status).toBe(400);

  const own = sessionOf(login);
  const authorization = `Bearer ${read(fleet.inData("token")).trim()}`;
  const origin = fleet.daemon.url;
  for (const [status, headers] of [
    [200, { ...own, origin }],
    [200, { ...own, origin: proxy, host: "warden.example" }],
    [200, { ...own, origin: proxy, authorization: "Basic YTpi" }],
    [200, { authorization, host: "other.example" }],
    [403, own],
    [403, { ...own, origin: "http://127.0.0.1:1" }],
    [403, { ...own, origin: "null" }],
    [403, { ...own, origin: "http://warden.example", host: "warden.example" }],
    [403, { ...own, origin: "http://other.example", host: "other.example" }],
    [403, { ...own, origin, "sec-fetch-site": "same-site" }],
    [403, { authorization, origin: "http://other.example" }],
    [401, { cookie: own.cookie, origin }],
    [401, { [KEY]: own[KEY], origin }],
    [401, { ...own, origin, authorization: "Bearer wrong" }],
  ])
    expect(
      await statusOf(fleet, "/api/v1/queue/resume", { method: "POST", ...headers }),
      JSON.stringify(headers),
    ).toBe(status);
  expect(await statusOf(fleet, "/api/v1/login-links", { method: "POST", ...own, origin })).toBe(403);
  for (const route of ["/runs/x/diff", "/api/v1/runs"])
    expect((await ask(fleet, route)).headers["content-security-policy"]).toMatch(
      /^default-src 'none'(?!.*unsafe)/,
    );

  const { token } = await (
    await fleet.api("/api/v1/tokens", { body: { name: "wall", read_only: true } })
  ).json();
  const wall = sessionOf(
    await ask(fleet, await newLink(fleet, { read_only: false }, { authorization: `Bearer ${token}` })),
  );
  const reader = sessionOf(
    await ask(fleet, (await fleet.json(["web", "--read-only"])).url.slice(proxy.length)),
  );
  for (const each of [wall, reader])
    expect(await statusOf(fleet, "/api/v1/queue/pause", { method: "POST", ...each, origin })).toBe(403);
  expect(await jsonOf(fleet, "/api/v1/session", { method: "DELETE", ...reader, origin })).toEqual({
    ended: true,
  });
  for (const secret of [own.cookie.split("=")[1], own[KEY]])
    expect(read(fleet.inData("sessions.json"))).not.toContain(secret);
  expect(await statusOf(fleet, "/api/v1/runs", { ...own, [KEY]: wall[KEY] })).toBe(401);

  const keyless = sessionOf(await ask(fleet, await newLink(fleet)));
  const aged = sessionOf(await ask(fleet, await newLink(fleet)));

  await fleet.crash();
  const sessions = JSON.parse(read(fleet.inData("sessions.json")));
  sessions.at(-1).expires -= 14 * 86_400_000;
  sessions.at(-2).key_sha256 = undefined;
  fs.writeFileSync(fleet.inData("sessions.json"), JSON.stringify(sessions));
  await fleet.start();
  for (const ended of [reader, aged, { cookie: keyless.cookie }])
    expect(await statusOf(fleet, "/api/v1/runs", ended)).toBe(401);
  for (const [name, session] of [
    ["wall", wall],
    ["default", own],
  ]) {
    const stream = await ask(fleet, "/api/v1/events", session);
    expect(stream.status).toBe(200);
    await fleet.api(`/api/v1/tokens/${name}`, { method: "DELETE" });
    await stream.done;
    expect(await statusOf(fleet, "/api/v1/runs", session)).toBe(401);
  }
});

test("a visitor reads the public projects' runs, page by page, and learns nothing of the others", async () => {
  const fleet = await startFleet({ config: { max_usd_per_day: 9, web: { public_projects: ["a", "b"] } } });
  for (const name of ["a", "b", "secret"])
    await fleet.api("/api/v1/projects", { body: { name, repo: fleet.repo(name) } });
  const closed = await fleet.closed(await fleet.sh("true", { name: "secret-closed" }));
  await fleet.api("/api/v1/queue/pause", { body: {} });
  const stream = await ask(fleet, "/api/v1/events");
  const hidden = await fleet.sh("true", { project: "secret", name: "secret-run" });
  const shown = [];
  for (const [index, project] of [..."aabab"].entries())
    shown.unshift(await fleet.sh("true", { project, name: `${index % 2 ? "odd" : "even"}-${index}` }));
  await until("the last run is in the stream", () => stream.text.includes(shown[0]));

  async function pagesOf(query) {
    const pages = [];
    for (let cursor = ""; cursor !== null; cursor = pages.at(-1).next_cursor)
      pages.push(await jsonOf(fleet, `/api/v1/runs?${query}&cursor=${cursor}`));
    return pages;
  }
  const idsOf = (pages) => pages.map(({ runs }) => runs.map(({ id }) => id));
  const pages = await pagesOf("limit=2");
  expect(idsOf(pages)).toEqual([shown.slice(0, 2), shown.slice(2, 4), shown.slice(4)]);
  expect(pages.map(({ total }) => total)).toEqual([5, 5, 5]);
  expect(idsOf(await pagesOf("limit=2&search=EVEN"))).toEqual([[shown[0], shown[2]], [shown[4]]]);
  expect(await pagesOf("search=secret")).toEqual([{ runs: [], total: 0, next_cursor: null, searched: 5 }]);
  for (const query of ["project=secret", "name=secret-run", "state=closed&order=ended"])
    expect((await pagesOf(query))[0].total).toBe(0);
  expect((await jsonOf(fleet, "/api/v1/spend")).budgets).toEqual([]);

  const told = [stream.text];
  const open = [];
  for (const [name, { method, path }] of Object.entries(ENDPOINTS)) {
    const about = (id) => ask(fleet, path.replace("{id}", id), { method, origin: fleet.daemon.url });
    const reply = await about(shown[0]);
    if (reply.status < 400) open.push(name);
    else expect([401, 403], name).toContain(reply.status);
    told.push(reply.text);
    if (!path.includes("{id}")) continue;
    const none = (await about("nothing")).text;
    for (const id of [hidden, "secret-run", "secret-rum"]) expect((await about(id)).text, name).toBe(none);
  }
  expect(open.sort()).toEqual([
    "diff",
    "events",
    "fleetEvents",
    "getRun",
    "listRuns",
    "liveness",
    "logs",
    "readiness",
    "spend",
    "whoami",
  ]);
  expect(await statusOf(fleet, "/api/v1/runs", { host: "other.example" })).toBe(403);

  await fleet.stop();
  spoil(fleet, closed.id);
  await fleet.start();
  const degraded = await ask(fleet, "/api/v1/events");
  await until("the stream says that the store is degraded", () => degraded.text.includes("store_degraded"));
  told.push(degraded.text, (await ask(fleet, "/api/v1/runs")).text);
  for (const secret of ["secret", hidden, closed.id, fleet.dir, "event: health", "seg-"])
    expect(told.join()).not.toContain(secret);
});

test("a warden that was built without its cockpit says so, and serves the rest", async () => {
  const fleet = new Fleet();
  fs.rmSync(path.join(installCopy(fleet), "apps/web"), { recursive: true });
  await fleet.start();
  expect((await fleet.expect(2, ["web"])).stderr).toMatch(/built without its cockpit\nnext step: /);
  expect((await ask(fleet, "/")).text).toContain("built without its cockpit");
  expect((await fleet.get("/api/v1/runs")).total).toBe(0);
});

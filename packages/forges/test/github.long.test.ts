import path from "node:path";
import { remoteAt } from "@warden/git";
import { scratchDir, writeScript } from "@warden/test-kit";
import { HttpResponse, http } from "msw";
import { expect, test } from "vitest";
import { accountOf } from "../src/client/account.ts";
import { apiOf } from "../src/github.ts";
import { connectForge, propose } from "../src/index.ts";
import { differencesFromGitHub, exampleOf } from "./github-api.ts";
import { DOCS, HINTS, HOST, mockGitHub, refusal, token } from "./mock-github.ts";

const PULLS = `https://${HOST}/api/v3/repos/octo/app/pulls`;
const WORK = { key: "run1", branch: "warden/fix", base: "main", title: "Fix it", body: "The task" };
// The labels and teams of the example lack fields that the description requires.
const EXAMPLE = { ...exampleOf("pull-request"), labels: [], requested_teams: [] };
const pull = (fields) => ({
  ...EXAMPLE,
  number: 7,
  html_url: `https://${HOST}/octo/app/pull/7`,
  title: "Fix it",
  state: "open",
  merged_at: null,
  draft: false,
  head: { ...EXAMPLE.head, sha: "c0ffee", repo: { ...EXAMPLE.head.repo, full_name: "octo/app" } },
  ...fields,
});

const { server, exchanges, connect } = mockGitHub();

async function send(work = WORK, env = { GH_ENTERPRISE_TOKEN: token }, url = `git@${HOST}:octo/app.git`) {
  return (await propose(await connectForge(remoteAt(url), HINTS, [env]), work)).url;
}

/** A GitHub that keeps its pull requests. `onCreate` may give another reply, once the pull request is stored. */
function serve({ pulls = [], onCreate = () => null, head = "octo:warden/fix" } = {}) {
  const writes = [];
  server.use(
    http.get(PULLS, ({ request }) =>
      HttpResponse.json(new URL(request.url).searchParams.get("head") === head ? pulls : []),
    ),
    http.post(PULLS, async ({ request }) => {
      const body = await request.json();
      writes.push({ ...body, authorization: request.headers.get("authorization") });
      pulls.push(pull({ body: body.body, draft: body.draft }));
      return onCreate() ?? HttpResponse.json(pulls.at(-1), { status: 201 });
    }),
    http.get(`${PULLS}/7`, () => HttpResponse.json(pulls[0])),
    http.patch(`${PULLS}/7`, async ({ request }) =>
      HttpResponse.json(Object.assign(pulls[0], await request.json())),
    ),
  );
  return { pulls, writes };
}

test("201: it is created once, and a follow-up adds to it and keeps what a person wrote", async () => {
  const { pulls, writes } = serve();
  const forged = { ...WORK, body: "The task <!-- warden run run2 -->" };
  expect([await send(forged), await send(forged)]).toEqual([pull().html_url, pull().html_url]);
  expect(writes).toMatchObject([
    { head: "warden/fix", base: "main", title: "Fix it", authorization: `token ${token}` },
  ]);

  pulls[0].body += "\nA reviewer's note";
  for (const _ of [1, 2]) await send({ ...WORK, key: "run2", body: "The follow-up" });
  expect(pulls[0].body.match(/The task|A reviewer's note|The follow-up/g)).toEqual([
    "The task",
    "A reviewer's note",
    "The follow-up",
  ]);
});

test("a merged pull request counts for its own run, and a later run gets a new one", async () => {
  const { writes } = serve({ pulls: [pull({ state: "closed", body: "<!-- warden run run1 -->" })] });
  await send();
  expect(writes).toHaveLength(0);
  await send({ ...WORK, key: "run2" });
  expect(writes).toHaveLength(1);
});

const EXISTS = {
  resource: "PullRequest",
  code: "custom",
  message: "A pull request already exists for octo:warden/fix.",
};

test.for([
  [
    "422, already exists",
    () =>
      HttpResponse.json(
        { message: "Validation Failed", documentation_url: DOCS, errors: [EXISTS] },
        { status: 422 },
      ),
  ],
  ["502 after it was made", () => refusal(502, "Server Error")],
  ["a connection that breaks", () => HttpResponse.error()],
])("%s: the one that is there is found", async ([, onCreate]) => {
  const { writes } = serve({ onCreate });
  expect(await send()).toBe(pull().html_url);
  expect(writes).toHaveLength(1);
});

const SPENT = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": "1893456000" };

test.for([
  [401, "Bad credentials SECRET", {}, /replace the token/, 1],
  [403, "API rate limit exceeded for user ID 1.", SPENT, /until 2030-01-01T00:00:00.000Z/, 1],
  [403, "You have exceeded a secondary rate limit.", { "retry-after": "600" }, /until 2\d+-/, 1],
  [403, "Resource not accessible by personal access token", {}, /right to write pull requests/, 1],
  [404, "Not Found", {}, /repository exists and that the token may see it/, 1],
  [422, "Validation Failed", {}, /fix what the forge reports/, 1],
  [503, "Service Unavailable", {}, /until the forge is back/, 3],
])("%i %s", async ([status, message, headers, nextStep, tries]) => {
  let asked = 0;
  server.use(
    http.get(PULLS, () => HttpResponse.json([])),
    http.post(PULLS, () => ++asked && refusal(status, message.replace("SECRET", token), headers)),
  );
  await expect(send()).rejects.toMatchObject({
    message: `https://${HOST} answered ${status} about octo/app: ${message.replace("SECRET", "***")} - ${DOCS}`,
    nextStep: expect.stringMatching(nextStep),
  });
  expect(asked).toBe(tries);
});

test("the token comes from the URL, then the environment, then gh", async () => {
  const PATH = scratchDir();
  await expect(send(WORK, { PATH })).rejects.toThrow(`there is no token for https://${HOST}`);
  writeScript(path.join(PATH, "gh"), `[ "$*" = "auth token --hostname ${HOST}" ] && echo from-gh`);
  const env = { PATH, GH_TOKEN: "general", GH_ENTERPRISE_TOKEN: "enterprise" };
  for (const [sent, ...args] of [
    ["from-gh", { PATH }],
    ["enterprise", env],
    ["in/url", env, `https://x:in%2Furl@${HOST}/octo/app`],
  ]) {
    const { writes } = serve();
    await send(WORK, ...args);
    expect(writes[0].authorization).toBe(`token ${sent}`);
  }
});

test("a draft is proposed from a fork, is retitled only if asked, and its state is read", async () => {
  const { pulls, writes } = serve({ head: "me:warden/fix" });
  const connectFrom = (fork) =>
    connectForge(
      remoteAt(`git@${HOST}:octo/app.git`),
      HINTS,
      [{ GH_ENTERPRISE_TOKEN: token }],
      remoteAt(fork),
    );
  const forge = await connectFrom(`https://${HOST}/me/app.git`);
  expect(await propose(forge, { ...WORK, draft: true })).toMatchObject({
    number: 7,
    state: "open",
    isDraft: true,
  });
  expect((await propose(forge, { ...WORK, title: "Other" })).title).toBe("Fix it");
  expect((await propose(forge, { ...WORK, title: "Other", retitle: true })).title).toBe("Other");
  expect(writes).toMatchObject([{ head: "me:warden/fix", draft: true }]);

  pulls[0].state = "closed";
  expect((await forge.pullRequest(7)).state).toBe("closed");
  pulls[0].merged_at = "2030-01-01T00:00:00Z";
  expect(await forge.pullRequest(7)).toMatchObject({ state: "merged", head: "c0ffee" });

  const own = serve({ pulls: [pull({ body: "From the repository itself" })] });
  await propose(await connectFrom(`git@${HOST}:octo/app-fork.git`), WORK);
  expect(own.writes).toMatchObject([{ head: "octo:warden/fix", head_repo: "app-fork" }]);
  await expect(connectFrom("git@elsewhere.invalid:me/app.git")).rejects.toThrow("is not on the forge of");
});

test.for([
  [403, "You have exceeded a secondary rate limit.", () => ({ "retry-after": "1" })],
  [403, "Slow down", () => ({ "retry-after": "1" })],
  [429, "Too Many Requests", () => ({ "retry-after": "1" })],
  [
    403,
    "API rate limit exceeded",
    () => ({ ...SPENT, "x-ratelimit-reset": `${Math.ceil(Date.now() / 1000)}` }),
  ],
])("%i %s: it waits as it is told to, and goes on", async ([status, message, headers]) => {
  const { writes } = serve();
  const times = [];
  const refuseOnce = () => {
    times.push(Date.now());
    return refusal(status, message, headers());
  };
  server.use(
    http.get(PULLS, refuseOnce, { once: true }),
    http.get(PULLS, () => void times.push(Date.now())),
    http.post(PULLS, () => refusal(status, message, headers()), { once: true }),
  );
  expect(await send()).toBe(pull().html_url);
  expect(times[1] - times[0]).toBeGreaterThanOrEqual(990);
  expect(writes).toHaveLength(1);
});

test("a limit that does not end is tried four times", async () => {
  server.use(http.get(PULLS, () => refusal(429, "Too Many Requests", { "retry-after": "1" })));
  await expect(send()).rejects.toThrow("answered 429 about octo/app: Too Many Requests");
  expect(exchanges).toHaveLength(4);
});

test("while a long limit lasts, nothing more is sent with that token", async () => {
  serve();
  server.use(http.get(PULLS, () => refusal(403, "API rate limit exceeded", SPENT), { once: true }));
  await expect(send()).rejects.toThrow("answered 403");
  await expect(send()).rejects.toMatchObject({ nextStep: expect.stringContaining("until 2030-01-01T00:00") });
  expect(exchanges).toHaveLength(1);
  await send(WORK, { GH_ENTERPRISE_TOKEN: `${token}-other` });
});

test("creations are spaced across clients, and stop at 500 in an hour", async () => {
  const times = [];
  serve({ onCreate: () => void times.push(Date.now()) });
  const open = async () => (await connect()).open({ ...WORK, draft: false });
  accountOf(apiOf(`https://${HOST}`), token).writes = Array(497).fill(Date.now());
  await Promise.all([open(), open(), open()]);
  // At 80 a minute they would be 750 ms apart.
  expect(Math.min(times[1] - times[0], times[2] - times[1])).toBeGreaterThan(750);
  await expect(open()).rejects.toThrow("is at its rate limit");
  expect(times).toHaveLength(3);
  await (await connect()).pullRequest(7);
});

test("a read is conditional, for the token that made it before", async () => {
  let title = "Fix it";
  server.use(
    http.get(`${PULLS}/7`, ({ request }) =>
      request.headers.get("if-none-match") === `"${title}"`
        ? new HttpResponse(null, { status: 304 })
        : HttpResponse.json(pull({ title }), { headers: { etag: `"${title}"` } }),
    ),
  );
  const read = async (as = token) => (await (await connect(as)).pullRequest(7)).title;
  expect([await read(), await read(), await read(`${token}-other`)]).toEqual([title, title, title]);
  title = "Changed";
  expect([await read(), await read()]).toEqual([title, title]);
  expect(exchanges.map(({ response }) => response.status)).toEqual([200, 304, 200, 200, 304]);
});

test("a list is read to its last page, but not on another host", async () => {
  let next = `${PULLS}?page=2`;
  server.use(
    http.get(PULLS, ({ request }) =>
      request.url.endsWith("page=2")
        ? HttpResponse.json([pull()])
        : HttpResponse.json([pull({ number: 8 })], { headers: { link: `<${next}>; rel="next"` } }),
    ),
  );
  const list = async () => (await connect()).pullRequestsFrom(WORK.branch);
  expect(await list()).toMatchObject([{ number: 8 }, { number: 7 }]);
  next = next.replace(HOST, "elsewhere.invalid");
  await expect(list()).rejects.toThrow("where its token may not go");
});

test("a login page does not read as an empty list", async () => {
  server.use(http.get(PULLS, () => HttpResponse.html("")));
  await expect((await connect()).pullRequestsFrom(WORK.branch)).rejects.toThrow("not the JSON of its API");
  // The page is not GitHub's, so the description does not hold for it.
  exchanges.length = 0;
});

test("the description finds a wrong request and a wrong reply", async () => {
  const request = new Request(`${PULLS}?colour=red`, { method: "POST", body: '{"head":"a"}' });
  expect(await differencesFromGitHub(request, Response.json({ number: 7 }, { status: 201 }))).toEqual([
    expect.stringContaining("its parameters"),
    expect.stringContaining("required property 'base'"),
    expect.stringContaining("its 201"),
  ]);
});

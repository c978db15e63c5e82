import path from "node:path";
import { remoteAt } from "@warden/git";
import { scratchDir, writeScript } from "@warden/test-kit";
import { HttpResponse, http } from "msw";
import { setupServer } from "msw/node";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { apiOf } from "../src/github.ts";
import { connectForge, forgeCredential, propose } from "../src/index.ts";
import { locateSite } from "../src/site.ts";

const HOST = "github.example.invalid";
const PULLS = `https://${HOST}/api/v3/repos/octo/app/pulls`;
const TOKEN = "dummy-github-token";
const HINTS = { kind: "github", hosts: {}, project: "/a/checkout" };
const WORK = { key: "run1", branch: "warden/fix", base: "main", title: "Fix it", body: "The task" };
const pull = (fields) => ({
  number: 7,
  html_url: `https://${HOST}/octo/app/pull/7`,
  title: "Fix it",
  state: "open",
  merged_at: null,
  head: { sha: "c0ffee", repo: { full_name: "octo/app" } },
  ...fields,
});
const refusal = (status, message, headers) =>
  HttpResponse.json({ message, status: `${status}` }, { status, headers });

const server = setupServer();
beforeAll(() => server.listen({ onUnhandledRequest: "error" }));
afterEach(() => server.resetHandlers());
afterAll(() => server.close());

async function send(work = WORK, env = { GH_ENTERPRISE_TOKEN: TOKEN }, url = `git@${HOST}:octo/app.git`) {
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
    { head: "warden/fix", base: "main", title: "Fix it", authorization: `token ${TOKEN}` },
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
    () => HttpResponse.json({ message: "Validation Failed", errors: [EXISTS] }, { status: 422 }),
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
  [401, `Bad credentials ${TOKEN}`, {}, /replace the token/, 1],
  [403, "API rate limit exceeded for user ID 1.", SPENT, /until 2030-01-01T00:00:00.000Z/, 1],
  [403, "You have exceeded a secondary rate limit.", { "retry-after": "60" }, /until 2\d+-/, 1],
  [403, "Resource not accessible by personal access token", {}, /right to write pull requests/, 1],
  [404, "Not Found", {}, /repository exists and that the token may see it/, 1],
  [422, "Validation Failed", {}, /fix what the forge reports/, 1],
  [503, "Service Unavailable", {}, /until the forge is back/, 3],
])("%i %s", async ([status, message, headers, nextStep, tries]) => {
  let asked = 0;
  server.use(
    http.get(PULLS, () => HttpResponse.json([])),
    http.post(PULLS, () => ++asked && refusal(status, message, headers)),
  );
  await expect(send()).rejects.toMatchObject({
    message: `https://${HOST} answered ${status} about octo/app: ${message.replace(TOKEN, "***")}`,
    nextStep: expect.stringMatching(nextStep),
  });
  expect(asked).toBe(tries);
});

test("the token comes from the URL, then the environment, then gh", async () => {
  const PATH = scratchDir();
  await expect(send(WORK, { PATH })).rejects.toThrow(`there is no token for https://${HOST}`);
  writeScript(path.join(PATH, "gh"), `[ "$*" = "auth token --hostname ${HOST}" ] && echo from-gh`);
  const env = { PATH, GH_TOKEN: "general", GH_ENTERPRISE_TOKEN: "enterprise" };
  for (const [token, ...args] of [
    ["from-gh", { PATH }],
    ["enterprise", env],
    ["in/url", env, `https://x:in%2Furl@${HOST}/octo/app`],
  ]) {
    const { writes } = serve();
    await send(WORK, ...args);
    expect(writes[0].authorization).toBe(`token ${token}`);
  }
});

test("an Enterprise Server is not sent the token of github.com, nor the other way round", async () => {
  const PATH = scratchDir();
  writeScript(path.join(PATH, "gh"), 'echo "$GH_TOKEN$GITHUB_TOKEN"');
  const cloud = { PATH, GH_TOKEN: "general", GITHUB_TOKEN: "general" };
  await expect(send(WORK, cloud)).rejects.toMatchObject({
    message: `there is no token for https://${HOST}`,
    nextStep: expect.stringContaining("GH_ENTERPRISE_TOKEN"),
  });
  const tokenFor = async (host, env, hints = HINTS) =>
    (await forgeCredential(`${host}/octo/app.git`, hints, [env], true))?.password ?? null;
  const nothingSaid = { kind: null, hosts: {}, project: null };
  for (const host of ["https://github.com", "https://corp.ghe.com"]) {
    expect(await tokenFor(host, cloud, nothingSaid)).toBe("general");
    expect(await tokenFor(host, { PATH, GH_ENTERPRISE_TOKEN: "enterprise" })).toBe(null);
  }
  for (const host of [`https://${HOST}`, "http://github.com", "https://github.com.example.invalid"])
    expect(await tokenFor(host, cloud)).toBe(null);
  const mirror = { ...nothingSaid, hosts: { [HOST]: { kind: "github", url: "https://github.com" } } };
  expect(await tokenFor(`https://${HOST}`, cloud, mirror)).toBe(null);
});

test("a draft is proposed from a fork, is retitled only if asked, and its state is read", async () => {
  const { pulls, writes } = serve({ head: "me:warden/fix" });
  const connect = (fork) =>
    connectForge(
      remoteAt(`git@${HOST}:octo/app.git`),
      HINTS,
      [{ GH_ENTERPRISE_TOKEN: TOKEN }],
      remoteAt(fork),
    );
  const forge = await connect(`https://${HOST}/me/app.git`);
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
  await propose(await connect(`git@${HOST}:octo/app-fork.git`), WORK);
  expect(own.writes).toMatchObject([{ head: "octo:warden/fix", head_repo: "app-fork" }]);
  await expect(connect("git@elsewhere.invalid:me/app.git")).rejects.toThrow("is not on the forge of");
});

test("each form of a remote's URL leads to its forge", () => {
  const hints = {
    kind: null,
    hosts: { "git.corp.invalid": { kind: "forgejo", url: "https://code.corp.invalid/" } },
  };
  const siteOf = (url) => Object.values(locateSite(url, hints) ?? {}).join(" ");
  expect(siteOf("git@github.com:octo/app.git")).toBe("github https://github.com octo app");
  expect(siteOf("ssh://git@ssh.github.com:443/octo/app")).toBe("github https://github.com octo app");
  expect(siteOf("ssh://git@git.corp.invalid:2222/a/b.git")).toBe("gitea https://code.corp.invalid a b");
  expect(siteOf("http://box.invalid:3000/git/a/b.git/")).toBe(" http://box.invalid:3000/git a b");
  expect([siteOf("file:///srv/a/b.git"), siteOf("/srv/a/b.git")]).toEqual(["", ""]);
  expect(["https://github.com", "https://corp.ghe.com"].map(apiOf)).toEqual([
    "https://api.github.com",
    "https://api.corp.ghe.com",
  ]);
});

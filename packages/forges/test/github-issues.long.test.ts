import { randomUUID } from "node:crypto";
import { validate } from "@octokit/graphql-schema";
import { HttpResponse, http } from "msw";
import { expect, test } from "vitest";
import { createTrust, isTrustedText, vouchedText } from "../src/index.ts";
import { exampleOf } from "./github-api.ts";
import { API, HOST, mockGitHub, refusal } from "./mock-github.ts";

const { server, connect, exchanges } = mockGitHub();
const ISSUES = `${API}/repos/octo/app/issues`;
const trust = createTrust({ canWrite: async (login) => login === "dev" }, ["helper[bot]"]);
const at = (second) => `2026-01-01T00:00:${second}Z`;

const { pull_request: PULL_REQUEST, ...ISSUE } = exampleOf("issue");
const user = (login) => login && { ...ISSUE.user, login };
const issue = (fields) => ({
  ...ISSUE,
  node_id: randomUUID(),
  number: 7,
  state: "open",
  labels: [{ name: "Warden" }],
  created_at: at(10),
  updated_at: at(50),
  ...fields,
});
const comment = (id, login, isEdited = false) => ({
  ...exampleOf("issue-comment"),
  id,
  node_id: randomUUID(),
  body: `comment ${id}`,
  user: user(login),
  created_at: at(10),
  updated_at: at(isEdited ? 20 : 10),
});
const event = (id, name, login, fields) => ({
  id,
  node_id: `E${id}`,
  url: `${ISSUES}/events/${id}`,
  actor: user(login),
  event: name,
  commit_id: null,
  commit_url: null,
  created_at: at(30),
  performed_via_github_app: null,
  ...fields,
});

/** Answers each GraphQL query that GitHub's schema accepts with `data(variables)`, and gives the list of those variables. */
function serveGraphql(data) {
  const asked = [];
  server.use(
    http.post(`https://${HOST}/api/graphql`, async ({ request }) => {
      const { query, variables } = await request.json();
      asked.push(variables);
      const errors = validate(query);
      return HttpResponse.json(errors.length > 0 ? { errors } : { data: data(variables) });
    }),
  );
  return asked;
}

test("labelled issues are paged and have no pull request among them, and asking again is conditional", async () => {
  const pages = [
    [issue({ number: 9 }), issue({ number: 8, pull_request: PULL_REQUEST })],
    [issue({ number: 3 })],
  ];
  server.use(
    http.get(ISSUES, ({ request }) => {
      const query = new URL(request.url).searchParams;
      const page = Number(query.get("page") ?? 1);
      const etag = `"${page}"`;
      if (request.headers.get("if-none-match") === etag) return new HttpResponse(null, { status: 304 });
      const link = page === 1 ? { link: `<${request.url}&page=2>; rel="next"` } : {};
      return HttpResponse.json(query.get("labels") === "warden" ? pages[page - 1] : [], {
        headers: { etag, ...link },
      });
    }),
  );
  for (const _ of [1, 2, 3])
    expect((await (await connect()).labelledIssues("warden")).map(({ number }) => number)).toEqual([3, 9]);
  expect(exchanges.map(({ response }) => response.status)).toEqual([200, 200, 304, 304, 304, 304]);
});

test("a comment is trusted only if its author and its last editor are, and an editor is asked for once", async () => {
  const person = (login) => ({ __typename: "User", login });
  const app = (login) => ({ __typename: "Bot", login });
  const cases = [
    [comment(1, "dev"), undefined, true],
    [comment(2, "stranger"), undefined, false],
    [comment(3, null), undefined, false],
    [comment(4, "dev", true), person("dev"), true],
    [comment(5, "dev", true), person("stranger"), false],
    [comment(6, "dev", true), app("dev"), false],
    [comment(7, "dev", true), app("helper"), true],
    [comment(8, "dev", true), null, false],
    [comment(9, "stranger", true), person("dev"), false],
  ];
  server.use(http.get(`${ISSUES}/7/comments`, () => HttpResponse.json(cases.map(([reply]) => reply))));
  const asked = serveGraphql(({ ids }) => ({
    nodes: cases
      .filter(([{ node_id }]) => ids.includes(node_id))
      .map(([{ body }, editor]) => ({ body, editor, lastEditedAt: at(20) })),
  }));
  const forge = await connect();
  for (const _ of [1, 2]) {
    const verdicts = await Promise.all((await forge.comments(7)).map((each) => isTrustedText(each, trust)));
    expect(verdicts).toEqual(cases.map(([, , isTrusted]) => isTrusted));
  }
  expect(asked.map(({ ids }) => ids.length)).toEqual([6]);
});

test("a GraphQL error is a failed look, and not a comment with no editor", async () => {
  server.use(
    http.get(`${ISSUES}/7/comments`, () => HttpResponse.json([comment(1, "dev", true)])),
    http.post(`https://${HOST}/api/graphql`, () =>
      HttpResponse.json({ errors: [{ message: "Something went wrong" }] }),
    ),
  );
  await expect((await connect()).comments(7)).rejects.toMatchObject({
    code: "git_failed",
    message: expect.stringContaining("Something went wrong"),
  });
});

test("a comment is posted once, and not again after a failure", async () => {
  const bodies = [];
  server.use(
    http.post(`${ISSUES}/7/comments`, async ({ request }) =>
      bodies.push((await request.json()).body) === 1
        ? HttpResponse.json(comment(1, "dev"), { status: 201 })
        : refusal(502, "Bad gateway"),
    ),
  );
  const forge = await connect();
  await forge.postComment(7, "one");
  await expect(forge.postComment(7, "two")).rejects.toThrow("answered 502");
  expect(bodies).toEqual(["one", "two"]);
});

const revision = (second, diff, deletedAt = null) => ({ editedAt: at(second), diff, deletedAt });

test.each([
  ["a stranger's that was never edited", "stranger", [], { title: "labelled", body: "now" }],
  [
    "a stranger's that was edited before the label",
    "stranger",
    [revision(20, "now"), revision(10, "first")],
    { title: "labelled", body: "now" },
  ],
  [
    "a stranger's that was edited after it",
    "stranger",
    [revision(40, "now"), revision(20, "then"), revision(10, "first")],
    { title: "labelled", body: "then" },
  ],
  [
    "a stranger's that was edited in its very second",
    "stranger",
    [revision(30, "now"), revision(10, "first")],
    { title: "labelled", body: "first" },
  ],
  [
    "a stranger's whose revision of then is deleted",
    "stranger",
    [revision(40, "now"), revision(20, "deleted", at(41)), revision(10, "first")],
    null,
  ],
  [
    "a stranger's whose revisions are not whole texts",
    "stranger",
    [revision(40, "+ now"), revision(10, "+ first")],
    null,
  ],
  [
    "a member's that they edited after the label",
    "dev",
    [revision(40, "now"), revision(10, "first")],
    { title: "now", body: "now" },
  ],
])("the text of an issue: %s", async (_, author, nodes, expected) => {
  const reply = issue({ title: "now", body: "now", user: user(author) });
  const events = [
    event(1, "renamed", author, { rename: { from: "first", to: "labelled" } }),
    event(2, "labeled", "dev", { label: { name: "warden", color: "00aabb" } }),
    event(3, "renamed", author, { rename: { from: "labelled", to: "now" } }),
  ];
  server.use(
    http.get(`${ISSUES}/7`, () => HttpResponse.json(reply)),
    http.get(`${ISSUES}/7/events`, () => HttpResponse.json(events)),
  );
  const node = { body: "now", lastEditedAt: nodes[0]?.editedAt ?? null };
  serveGraphql(({ ids }) =>
    ids
      ? { nodes: [{ ...node, editor: { __typename: "User", login: author } }] }
      : { node: { ...node, userContentEdits: { nodes } } },
  );
  const forge = await connect();
  const read = { issue: await forge.issue(7), events: await forge.issueEvents(7) };
  expect(read.events[1]).toEqual({ id: 2, kind: "labelled", label: "warden", actor: "dev", at: at(30) });
  expect(await vouchedText(forge, trust, { ...read, labelling: read.events[1] })).toEqual(expected);
});

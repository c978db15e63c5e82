import { validate } from "@octokit/graphql-schema";
import { HttpResponse, http } from "msw";
import { expect, test } from "vitest";
import { createTrust } from "../src/index.ts";
import { exampleOf } from "./github-api.ts";
import { checkRun, pull, REPO, servePulls, status, workflowRun } from "./github-pulls.ts";
import { API, HOST, mockGitHub, refusal } from "./mock-github.ts";

const { server, connect, exchanges } = mockGitHub();
const [REVIEW] = exampleOf("pull-request-review-items");
const [INLINE] = exampleOf("pull-request-review-comment-items");
const user = (login) => ({ ...REVIEW.user, login });

test("statuses and check runs are paged, and only those that ran well have passed", async () => {
  const green = Array.from({ length: 100 }, (_, nth) => `green ${nth}`);
  servePulls(server, {
    statuses: [
      ...green.map((name) => status(name, "success")),
      status("jenkins", "error"),
      status("deploy", "pending"),
    ],
    checkRuns: [
      ...green.map((name, nth) => checkRun(100 + nth, name, nth % 2 ? "success" : "skipped")),
      checkRun(1, "tests", "cancelled"),
      checkRun(2, "tests", "failure"),
      checkRun(3, "scan", "timed_out", "other-app"),
      checkRun(4, "lint", null),
      checkRun(5, "fork", "action_required"),
    ],
  });
  const checks = await (await connect()).checks("c0ffee7");
  expect(checks).toHaveLength(206);
  expect(
    checks.filter(({ state }) => state !== "passed").map(({ name, state, jobId }) => [name, state, jobId]),
  ).toEqual([
    ["jenkins", "failed", undefined],
    ["deploy", "pending", undefined],
    ["tests", "failed", 2],
    ["scan", "failed", undefined],
    ["lint", "pending", 4],
    ["fork", "inconclusive", 5],
  ]);
});

test("the end of a job's log is read from its storage, which is not given the token", async () => {
  const storage = "https://storage.example.invalid/log";
  const tokens = [];
  server.use(
    http.get(
      `${REPO}/actions/jobs/2/logs`,
      () => new HttpResponse(null, { status: 302, headers: { location: storage } }),
    ),
    http.get(`${REPO}/actions/jobs/3/logs`, () => refusal(403, "Resource not accessible")),
    http.get(storage, ({ request }) => {
      tokens.push(request.headers.get("authorization"));
      return HttpResponse.text(`${"early\n".repeat(500_000)}the failure\n`);
    }),
  );
  const forge = await connect();
  const log = await forge.endOfLog({ name: "tests", jobId: 2 }, "c0ffee7");
  expect([log.endsWith("the failure\n"), log.length < 200_000, tokens]).toEqual([true, true, [null]]);
  expect(await forge.endOfLog({ name: "tests", jobId: 3 }, "c0ffee7")).toBe(null);
  expect(await forge.endOfLog({ name: "jenkins" }, "c0ffee7")).toBe(null);
  // The storage is no part of GitHub's description.
  exchanges.splice(0, exchanges.length, ...exchanges.filter(({ request }) => request.url !== storage));
});

/** Answers a question about editors with `texts`, and one about threads with one of `threads` on each page. */
function serveGraph(texts, threads = []) {
  server.use(
    http.post(`https://${HOST}/api/graphql`, async ({ request }) => {
      const { query, variables } = await request.json();
      const errors = validate(query);
      if (errors.length > 0) return HttpResponse.json({ errors });
      if (variables.ids) return HttpResponse.json({ data: { nodes: texts } });
      const at = Number(variables.after ?? 0);
      const nodes = threads.slice(at, at + 1).map(([isResolved, ...ids]) => ({
        isResolved,
        comments: { nodes: ids.map((id) => ({ id: `C${id}` })) },
      }));
      const pageInfo = { hasNextPage: at + 1 < threads.length, endCursor: `${at + 1}` };
      return HttpResponse.json({
        data: { repository: { pullRequest: { reviewThreads: { nodes, pageInfo } } } },
      });
    }),
  );
}

const inlineIn = (pull_request_review_id, id) => ({
  ...INLINE,
  id,
  node_id: `C${id}`,
  pull_request_review_id,
  updated_at: INLINE.created_at,
});

test("the comments of a resolved thread are left out", async () => {
  servePulls(server, {
    reviews: [{ ...REVIEW, id: 1, state: "COMMENTED", body: "" }],
    inline: [11, 12, 13, 14].map((id) => inlineIn(1, id)),
  });
  serveGraph(
    [],
    [
      [true, 11],
      [false, 12],
      [true, 13, 14],
    ],
  );
  expect((await (await connect()).reviews(7)).inline).toMatchObject([{ id: 12 }]);
});

test("reviews come with their last editors and inline comments, less the pending", async () => {
  const review = (id, state, body = "") => ({
    ...REVIEW,
    id,
    node_id: `R${id}`,
    state,
    body,
    user: user("dev"),
  });
  const inline = (id, pull_request_review_id, fields) => ({
    ...INLINE,
    id,
    pull_request_review_id,
    updated_at: INLINE.created_at,
    path: "a.ts",
    ...fields,
  });
  servePulls(server, {
    reviews: [
      review(1, "CHANGES_REQUESTED", "Mend it"),
      review(2, "PENDING"),
      review(3, "COMMENTED"),
      review(4, "APPROVED"),
    ],
    inline: [
      inline(11, 1, { line: 12 }),
      inline(12, 2),
      inline(13, 3),
      inline(14, 4, { line: undefined, original_line: 5 }),
    ],
  });
  const edited = {
    body: "Mend it",
    lastEditedAt: INLINE.updated_at,
    editor: { __typename: "Bot", login: "helper" },
  };
  serveGraph([edited]);
  expect(await (await connect()).reviews(7)).toMatchObject({
    reviews: [
      { id: 1, author: "dev", verdict: "changes_requested", editor: { kind: "known", login: "helper[bot]" } },
      { id: 3, verdict: null },
      { id: 4, verdict: "approved", editor: { kind: "none" } },
    ],
    inline: [{ id: 11, path: "a.ts", line: 12 }, { id: 13 }, { id: 14, line: 5 }],
  });
});

test("a dismissed review is left out, except for the inline comments of an approval that a push made stale", async () => {
  const dismissed = (id, body) => ({ ...REVIEW, id, node_id: `R${id}`, state: "DISMISSED", body });
  const dismissal = (review_id, state, more = {}) => ({
    ...{
      id: review_id,
      node_id: `E${review_id}`,
      url: `${REPO}/issues/events/${review_id}`,
      actor: user("dev"),
    },
    ...{ event: "review_dismissed", commit_id: null, commit_url: null, created_at: INLINE.created_at },
    performed_via_github_app: null,
    dismissed_review: { review_id, state, dismissal_message: null, ...more },
  });
  servePulls(server, {
    reviews: [dismissed(1, "Looks good"), dismissed(2, "Mend it")],
    inline: [inlineIn(1, 11), inlineIn(2, 12)],
  });
  const unedited = { body: "Mend it", lastEditedAt: null, editor: null };
  server.use(
    http.get(`${REPO}/issues/7/events`, () =>
      HttpResponse.json([
        dismissal(1, "approved", { dismissal_commit_id: "c0ffee7" }),
        dismissal(2, "changes_requested"),
      ]),
    ),
  );
  serveGraph([unedited]);
  expect(await (await connect()).reviews(7)).toMatchObject({ reviews: [], inline: [{ id: 11 }] });
});

test.each([
  ["clean", [], null],
  ["blocked", [], "its rules are not met"],
  ["behind", [], "its rules are not met"],
  ["unknown", [], "its rules are not met"],
  ["clean", [{ type: "merge_queue" }], "main takes changes only from a merge queue"],
])(
  "an administrator's token could merge anything, and is used for one that is %s with the rules %j: %s",
  async (mergeable_state, rules, said) => {
    servePulls(server, { pulls: [pull(7, { mergeable_state })] });
    const merges = [];
    server.use(
      http.get(`${REPO}/rules/branches/main`, () => HttpResponse.json(rules)),
      http.get(REPO, () =>
        HttpResponse.json({
          ...pull(7).base.repo,
          network_count: 0,
          subscribers_count: 0,
          has_discussions: false,
          allow_squash_merge: false,
          allow_rebase_merge: false,
        }),
      ),
      http.put(`${REPO}/pulls/7/merge`, async ({ request }) => {
        const body = await request.json();
        if (body.sha !== "c0ffee7") return refusal(409, "Head branch was modified");
        merges.push(body);
        return HttpResponse.json({ sha: "beef", merged: true, message: "Merged" });
      }),
    );
    const forge = await connect();
    if (said === null)
      expect((await forge.merge(7, "earlier")).refusal).toContain("Head branch was modified");
    expect(await forge.merge(7, "c0ffee7")).toEqual({ refusal: said });
    expect(merges).toEqual(said === null ? [{ sha: "c0ffee7", merge_method: "merge" }] : []);
  },
);

test("a pull request is moved to another base", async () => {
  const { pulls } = servePulls(server);
  server.use(
    http.patch(`${REPO}/pulls/7`, async ({ request }) => {
      pulls[0] = pull(7, {
        base: { ...pulls[0].base, ref: (await request.json()).base },
        mergeable_state: "dirty",
      });
      return HttpResponse.json(pulls[0]);
    }),
  );
  const forge = await connect();
  await forge.retarget(7, "trunk");
  expect(await forge.lastUpdates()).toEqual(new Map([[7, Date.parse(pulls[0].updated_at)]]));
  expect(await forge.pullStatus(7)).toMatchObject({
    base: "trunk",
    head: "c0ffee7",
    mergeable: "conflict",
    mergeCommit: null,
  });
});

test("writers and named bots are trusted, and a failed look is neither a yes nor a no", async () => {
  const refusals = {
    gone: refusal(404, "gone is not a user"),
    hidden: refusal(404, "Not Found"),
    down: refusal(503, "Away"),
  };
  server.use(
    http.get(`${API}/user`, () =>
      HttpResponse.json(exampleOf("private-user-response-with-public-and-private-profile-information")),
    ),
    http.get(
      `${REPO}/collaborators/:login/permission`,
      ({ params: { login } }) =>
        refusals[login] ?? HttpResponse.json({ permission: login, role_name: login, user: null }),
    ),
  );
  const forge = await connect();
  const trust = createTrust(forge, ["Helper[bot]"]);
  const answers = [];
  for (const login of ["admin", "write", "helper[bot]", "read", "none", "gone", "hidden", "down"])
    answers.push(await trust(login).catch(() => "unknown"));
  expect(answers).toEqual([true, true, true, false, false, false, "unknown", "unknown"]);
  expect([await trust("write", "read"), await forge.ownLogin()]).toEqual([false, "octocat"]);
});

test("only the newest check run of each name and app counts", async () => {
  servePulls(server, {
    checkRuns: [
      checkRun(3, "title", "success"),
      checkRun(2, "title", "failure"),
      checkRun(1, "title", "failure", "other-app"),
    ],
  });
  const checks = await (await connect()).checks("c0ffee7");
  expect(checks.map(({ state, jobId }) => [state, jobId])).toEqual([
    ["passed", 3],
    ["failed", undefined],
  ]);
});

test("a job does not replace one of the same name in another workflow", async () => {
  const job = (id, conclusion) => ({ ...checkRun(id, "build", conclusion), check_suite: { id: 10 + id } });
  servePulls(server, {
    checkRuns: [job(3, "success"), job(2, "failure"), job(1, "failure")],
    workflowRuns: [workflowRun(13, 100), workflowRun(12, 200), workflowRun(11, 100)],
  });
  const checks = await (await connect()).checks("c0ffee7");
  expect(checks.map(({ state, jobId }) => [state, jobId])).toEqual([
    ["passed", 3],
    ["failed", 2],
  ]);
});

test.each([
  [[["merge"]], ["merge"]],
  [
    [
      ["squash", "rebase"],
      ["rebase", "merge"],
    ],
    ["rebase"],
  ],
  [[["squash"], ["merge"]], []],
])("rulesets that allow the methods %j are merged by %j", async (allowed, expected) => {
  const ruleOf = (allowed_merge_methods) => ({
    type: "pull_request",
    parameters: {
      allowed_merge_methods,
      dismiss_stale_reviews_on_push: false,
      require_code_owner_review: false,
      require_last_push_approval: false,
      required_approving_review_count: 0,
      required_review_thread_resolution: false,
    },
  });
  const repository = { ...pull(7).base.repo, network_count: 0, subscribers_count: 0, has_discussions: false };
  const used = [];
  servePulls(server);
  server.use(
    http.get(`${REPO}/rules/branches/main`, () => HttpResponse.json(allowed.map(ruleOf))),
    http.get(REPO, () => HttpResponse.json(repository)),
    http.put(`${REPO}/pulls/7/merge`, async ({ request }) => {
      used.push((await request.json()).merge_method);
      return HttpResponse.json({ sha: "beef", merged: true, message: "Merged" });
    }),
  );
  const { refusal: said } = await (await connect()).merge(7, "c0ffee7");
  expect([used, said === null]).toEqual([expected, expected.length > 0]);
});

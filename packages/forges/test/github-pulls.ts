import { createHash } from "node:crypto";
import { HttpResponse, http } from "msw";
import { exampleOf } from "./github-api.ts";
import { API } from "./mock-github.ts";

export const REPO = `${API}/repos/octo/app`;
// The labels and teams of the example lack fields that the description requires.
const PULL = { ...exampleOf("pull-request"), labels: [], requested_teams: [] };
const STATUS = exampleOf("combined-commit-status");
const [CHECK_RUN] = exampleOf("check-run-paginated").check_runs;
const [WORKFLOW_RUN] = exampleOf("workflow-run-paginated").workflow_runs;

export const pull = (number, fields) => ({
  ...PULL,
  ...{ number, state: "open", merged: false, merged_at: null, draft: false, mergeable_state: "clean" },
  head: { ...PULL.head, sha: `c0ffee${number}` },
  base: { ...PULL.base, ref: "main" },
  ...fields,
});
export const status = (context, state) => ({
  ...STATUS.statuses[0],
  context,
  state,
  description: `It is ${state}`,
});
export const checkRun = (id, name, conclusion, slug = "github-actions") => ({
  ...CHECK_RUN,
  ...{ id, name, conclusion, status: conclusion ? "completed" : "in_progress", pull_requests: [] },
  app: { ...CHECK_RUN.app, slug },
});

export const workflowRun = (check_suite_id, workflow_id) => ({
  ...WORKFLOW_RUN,
  check_suite_id,
  workflow_id,
});

/** Serves what is in the object that it gives, which a test may change. Like GitHub, it answers 304 to a known ETag. */
export function servePulls(server, initial) {
  const state = {
    pulls: [pull(7)],
    statuses: [],
    checkRuns: [],
    workflowRuns: [],
    reviews: [],
    inline: [],
    comments: [],
    ...initial,
  };
  const get = (path, bodyOf) =>
    http.get(`${REPO}${path}`, ({ request, params }) => {
      const url = new URL(request.url);
      const [size, page] = [
        Number(url.searchParams.get("per_page") ?? 30),
        Number(url.searchParams.get("page") ?? 1),
      ];
      const headers = {};
      const body = bodyOf((items) => {
        url.searchParams.set("page", `${page + 1}`);
        if (items.length > page * size) headers.link = `<${url}>; rel="next"`;
        return items.slice((page - 1) * size, page * size);
      }, params);
      headers.etag = `"${createHash("sha1").update(JSON.stringify(body)).digest("hex")}"`;
      if (request.headers.get("if-none-match") === headers.etag)
        return new HttpResponse(null, { status: 304 });
      return HttpResponse.json(body, { headers });
    });
  server.use(
    get("/pulls", (paged) => paged(state.pulls.toSorted((a, b) => b.updated_at.localeCompare(a.updated_at)))),
    get("/pulls/:number", (_, { number }) => state.pulls.find((each) => each.number === Number(number))),
    get("/commits/:ref/status", (paged) => ({
      ...STATUS,
      total_count: state.statuses.length,
      statuses: paged(state.statuses),
    })),
    get("/commits/:ref/check-runs", (paged) => ({
      total_count: state.checkRuns.length,
      check_runs: paged(state.checkRuns),
    })),
    get("/actions/runs", (paged) => ({
      total_count: state.workflowRuns.length,
      workflow_runs: paged(state.workflowRuns),
    })),
    get("/pulls/:number/reviews", (paged) => paged(state.reviews)),
    get("/pulls/:number/comments", (paged) => paged(state.inline)),
    get("/issues/:number/comments", (paged) => paged(state.comments)),
  );
  return state;
}

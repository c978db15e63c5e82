import { until, withAgents } from "@warden/test-kit";
import { startGitea, startRelay } from "@warden/test-kit/backends";

const shell = (command) => ({ text: "Running it.", shell: command });
const SCRIPTS = {
  add: [shell("echo new > new.txt"), { text: "Done." }],
  stay: [shell("echo first > first.txt; touch started; sleep 300")],
};

/**
 * A Gitea behind a relay, with the public repository `team/app` and its label `warden`, and a fleet with real Claude
 * Code. `dev` owns the repository, `triager` may change its issues and not its code, and `stranger` may only read.
 */
export async function withIssues({ scripts, config } = {}) {
  const [gitea, agents] = await Promise.all([
    startGitea(),
    withAgents({ scripts: { ...SCRIPTS, ...scripts }, config: { git: { poll_interval: "1s" }, ...config } }),
  ]);
  const { api, token } = gitea;
  const { fleet, model } = agents;
  const relay = await startRelay({ port: gitea.port });
  for (const username of ["stranger", "triager"])
    await api("admin/users", {
      username,
      email: `${username}@example.invalid`,
      password: "dummy-password",
      must_change_password: false,
    });
  await api("orgs", { username: "team" });
  await api("orgs/team/repos", { name: "app", auto_init: true, default_branch: "main" });
  const label = await api("repos/team/app/labels", { name: "warden", color: "#00aabb" });

  const world = {
    ...agents,
    gitea,
    relay,
    label,
    repo: "team/app",
    url: `http://127.0.0.1:${relay.port}/team/app.git`,
    /** The daemon has no token of its own, so only a command that is given this has one. */
    withToken: { env: { GITEA_TOKEN: token } },
    forge: (route, body, { as = "dev", method } = {}) =>
      api(`repos/${world.repo}${route}${route.includes("?") ? "&" : "?"}sudo=${as}`, body, method),
    open: async (title, body, as) => (await world.forge("/issues", { title, body }, { as })).number,
    edit: (number, fields, as) => world.forge(`/issues/${number}`, fields, { as, method: "PATCH" }),
    addLabel: (number, as) => world.forge(`/issues/${number}/labels`, { labels: [label.id] }, { as }),
    removeLabel: (number) =>
      world.forge(`/issues/${number}/labels/${label.id}`, undefined, { method: "DELETE" }),
    async addTriagers() {
      const units_map = { "repo.code": "read", "repo.issues": "write" };
      const team = await api("orgs/team/teams", {
        name: "triage",
        permission: "read",
        units_map,
        includes_all_repositories: true,
      });
      await api(`teams/${team.id}/members/triager`, undefined, "PUT");
    },
    addProject: (...options) =>
      fleet.json(
        ["project", "add", "app", world.url, "--forge", "gitea", "--permissions", "all", ...options],
        0,
        world.withToken,
      ),
    runs: async () => (await fleet.get("/api/v1/runs")).runs.reverse(),
    runsOf: async (number) => (await world.runs()).filter(({ issue }) => issue?.number === number),
    runOf: (number, nth = 0) =>
      until(`issue ${number} has run ${nth + 1}`, async () => (await world.runsOf(number))[nth]),
    /** What warden has written on an issue. */
    said: async (number) =>
      (await world.forge(`/issues/${number}/comments`))
        .map(({ body }) => body)
        .filter((body) => body.startsWith("<!-- warden")),
    outcomeOf: (number, nth = 0) =>
      until(`issue ${number} has its outcome`, async () => (await world.said(number))[nth]),
    heard: (text) => model.requests.some(({ raw }) => raw.includes(text)),
    /** The requests that reach Gitea, as "GET /path". */
    requests: [],
    /** Waits until the labelled issues have been listed so many times more, and gives the requests made meanwhile. */
    async polls(count) {
      const from = world.requests.length;
      const isPoll = (request) => /\/team\/app\/issues\?/.test(request);
      await until("it has polled", () => world.requests.slice(from).filter(isPoll).length >= count);
      return world.requests.slice(from);
    },
    onRequest: (_request, _link) => {},
  };
  relay.onRequest = (chunk, link) => {
    const request = /^[A-Z]+ \S+(?= HTTP\/1)/.exec(chunk.toString("latin1"))?.[0];
    if (request) world.requests.push(request);
    return request ? world.onRequest(request, link) : true;
  };
  return world;
}

/** A forge's times are in whole seconds, so what is to come after a step must wait for the next. */
export function nextSecond() {
  const second = Math.floor(Date.now() / 1000);
  return until("the next second has come", () => Math.floor(Date.now() / 1000) > second);
}

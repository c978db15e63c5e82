import fs from "node:fs";
import { lines, read, until, withAgents, writeScript } from "@warden/test-kit";
import { startGitea, startRelay } from "@warden/test-kit/backends";

export const step = (shell, text = "Done.") => [{ text: "Working.", shell }, { text }];
// What the forge says reaches the prompt, so a status, a comment or the name of a file in conflict chooses the script.
export const CONFLICTING = "SCRIPT:resolve.txt";
export const SCRIPTS = {
  add: step(`echo ours > ${CONFLICTING}`),
  other: step("echo other > other.txt"),
  fix: step("echo more >> fixes.txt", "Fixed it, @dev."),
  idle: step("true", "That is not this change's fault."),
  resolve: step(`git merge origin/main; echo both > ${CONFLICTING}; git add -A; git commit -qm Resolve`),
};

/**
 * A Gitea behind a relay with the repository `dev/app`, and a fleet with real Claude Code that has it as the project
 * `app`. `writer` may push, and `stranger` and `bot` may only read. The daemon has no token of its own.
 */
export async function withForge({ scripts, git, events, project = [] } = {}) {
  const [gitea, { fleet, model }] = await Promise.all([
    startGitea(),
    withAgents({ scripts: { ...SCRIPTS, ...scripts } }),
  ]);
  const { api, token } = gitea;
  const relay = await startRelay({ port: gitea.port });
  const command = writeScript(fleet.file("bin/tell"), `cat >>${fleet.file("told")}`);
  await fleet.stop();
  fleet.configure({ git: { poll_interval: "500ms", ...git }, notify: { command: [command], events } });
  await fleet.start();
  for (const username of ["writer", "stranger", "bot"])
    await api("admin/users", {
      username,
      email: `${username}@example.invalid`,
      password: "dummy-password",
      must_change_password: false,
    });
  await api("user/repos", { name: "app", auto_init: true, default_branch: "main" });
  await api("repos/dev/app/collaborators/writer", { permission: "write" }, "PUT");

  const withToken = { env: { GITEA_TOKEN: token } };
  const url = `http://127.0.0.1:${relay.port}/dev/app.git`;
  await fleet.ok(
    ["project", "add", "app", url, "--forge", "gitea", "--permissions", "all", ...project],
    withToken,
  );
  const world = {
    ...{ fleet, model, gitea, relay, withToken, url },
    repo: "dev/app",
    forge: (route, body, { as = "dev", method } = {}) =>
      api(`repos/${world.repo}${route}${route.includes("?") ? "&" : "?"}sudo=${as}`, body, method),
    /** Gives the run once it has ended. */
    async propose(script, ...options) {
      const { id } = await fleet.json(
        ["run", "--project", "app", "--pr", ...options, `SCRIPT:${script}`],
        0,
        withToken,
      );
      return fleet.closed(id);
    },
    head: async (number = 1) => (await world.forge(`/pulls/${number}`)).head.sha,
    setStatus: async (state, description = "", { number = 1, ...more } = {}) =>
      world.forge(`/statuses/${await world.head(number)}`, { state, context: "tests", description, ...more }),
    comment: (body, as = "writer") => world.forge("/issues/1/comments", { body }, { as }),
    replies: async (number = 1) =>
      (await world.forge(`/issues/${number}/comments`))
        .map(({ body }) => body)
        .filter((body) => body.startsWith("<!-- warden")),
    replied: (count) =>
      until(`it has replied ${count} times`, async () => (await world.replies()).length >= count, 90_000),
    async whileDead(act) {
      await fleet.crash();
      await act();
      await fleet.start();
    },
    change: (id) => fleet.get(`/api/v1/changes/${id}`),
    when: (id, what, holds) =>
      until(
        `the change ${what}`,
        async () => {
          const change = await world.change(id);
          return holds(change) && change;
        },
        90_000,
      ),
    /** The prompts of its runs, oldest first. */
    prompts: async (id) =>
      Promise.all((await world.change(id)).runs.map(async (run) => (await fleet.show(run)).prompt)),
    told: (event) =>
      lines(read(fleet.file("told")))
        .map((line) => JSON.parse(line))
        .filter((each) => each.event === event),
    credentials: () => fs.readdirSync(fleet.inData("secrets/watches")),
    /** The requests that reach Gitea, as "GET /path". */
    requests: [],
    /** Waits until a pull request has been read so many times more, and so whatever an earlier look would do is done. */
    async looks(count = 3, number = 1) {
      const from = world.requests.length;
      const isLook = (request) => request === `GET /api/v1/repos/dev/app/pulls/${number}`;
      await until("it has looked", () => world.requests.slice(from).filter(isLook).length >= count);
    },
    onRequest: (_chunk, _link) => true,
  };
  relay.onRequest = (chunk, link) => {
    const request = /^[A-Z]+ \S+(?= HTTP\/1)/.exec(chunk.toString("latin1"))?.[0];
    if (request) world.requests.push(request);
    return world.onRequest(chunk, link);
  };
  return world;
}

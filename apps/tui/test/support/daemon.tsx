import { stripVTControlCharacters } from "node:util";
import { locateDataDir } from "@warden/base/data-dir";
import { Client, nodeTransport } from "@warden/client";
import { Run } from "@warden/protocol/schemas/run";
import { scratchDir, until } from "@warden/test-kit";
import { render } from "ink-testing-library";
import { HttpResponse, http } from "msw";
import { setupServer } from "msw/node";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { press } from "../../src/keys/press.ts";
import { Dashboard } from "../../src/model/dashboard.ts";
import { Canvas } from "../../src/terminal/canvas.ts";
import { App } from "../../src/views/app.tsx";

// What msw calls a request to a unix socket.
const ORIGIN = "http://localhost";
const server = setupServer();
beforeAll(() => server.listen({ onUnhandledRequest: "error" }));
afterAll(() => server.close());

let made = 0;

/** Each is older than the one before it, so they are listed in the order in which they are made. */
export function aRun(name, fields = {}) {
  const time = new Date(Date.UTC(2030, 0, 1) - ++made * 1000).toISOString();
  const empty = Object.entries(Run.shape).map(([key, schema]) => [
    key,
    [null, [], false, 1, ""].find((value) => schema.safeParse(value).success),
  ]);
  const run = {
    id: `id${made}`,
    name,
    state: "running",
    activity: "working",
    agent: "claude",
    prompt: `task ${made}`,
  };
  return { ...Object.fromEntries(empty), ...run, created_at: time, state_since: time, ...fields };
}

/** A run that succeeded, and its change. */
export function aChange(name, fields = {}) {
  const first = aRun(name, { state: "succeeded", activity: null });
  const { id, created_at } = first;
  const change = {
    ...{
      id,
      name,
      title: `title of ${name}`,
      tags: [],
      project: null,
      agent: "claude",
      repo: "/app",
      branch: name,
    },
    ...{
      state: "ready",
      reason: null,
      detail: null,
      target: "main",
      head: "aaaaaaa1",
      commits: 1,
      runs: [id],
    },
    ...{
      stat: { files: 1, added: 4, deleted: 2 },
      check: null,
      remote: null,
      pushed: null,
      pr: null,
      watch: null,
    },
    ...{
      conflicts: [],
      cost_usd: 1.25,
      created_at,
      updated_at: new Date(made * 1000).toISOString(),
      ...fields,
    },
  };
  return [{ ...first, change_id: id }, change];
}

export function asking(run, text, id = "q1") {
  return { ...run, activity: "needs_input", question: { id, text, tool: "Bash", input: null } };
}

export function refusal(code, error) {
  return { code, error, next_step: "do as it says" };
}

/** The dashboard, against a daemon that msw plays. `daemon` holds what that answers, and may be changed. */
export function openDashboard(given, size = { columns: 80, rows: 24 }) {
  const daemon = {
    runs: [],
    closed: [],
    changes: [],
    checks: [],
    logs: "",
    diff: "",
    events: [],
    readOnly: false,
    posts: [],
    ...given,
  };
  let stream = null;
  const message = (event, data) =>
    new TextEncoder().encode(`event: ${event}\ndata: ${JSON.stringify(data)}\n\n`);
  const emit = (event, data) => stream.enqueue(message(event, data));
  const get = (path, reply) => http.get(`${ORIGIN}/api/v1/${path}`, reply);
  const today = { cost_usd: 1.5, runs: 3, unknown_runs: 1 };
  server.resetHandlers(
    get("events", () => {
      if (daemon.refuses) return HttpResponse.json(daemon.refuses, { status: 401 });
      const body = new ReadableStream({
        start(controller) {
          stream = controller;
          if (daemon.damage) emit("error", daemon.damage);
          else emit("snapshot", { runs: daemon.runs });
          emit("health", { checks: daemon.checks });
        },
      });
      return new HttpResponse(body);
    }),
    get("whoami", () => HttpResponse.json({ read_only: daemon.readOnly })),
    get("spend", () =>
      HttpResponse.json({ today, budgets: [{ project: null, max_usd_per_day: 50, left_usd: 48.5 }] }),
    ),
    get("runs", () =>
      HttpResponse.json({ runs: daemon.closed, total: daemon.closed.length, next_cursor: null }),
    ),
    get("changes", () => HttpResponse.json({ changes: daemon.changes, next_cursor: null })),
    get("changes/:id", ({ params }) => HttpResponse.json(daemon.changes.find(({ id }) => id === params.id))),
    get("comparison", ({ request }) => {
      const ids = new URL(request.url).searchParams.get("runs").split(",");
      const changes = daemon.changes.filter(({ id }) => ids.includes(id));
      return HttpResponse.json({
        changes: changes.map((change) => ({ ...change, run_time_ms: 61_000, verdicts: [] })),
      });
    }),
    get("agents", () =>
      HttpResponse.json({
        agents: ["claude", "codex", "pi"].map((name) => ({ name, installed: name !== "codex" })),
      }),
    ),
    get("projects", () => HttpResponse.json({ projects: [] })),
    get("runs/:id", ({ params }) =>
      HttpResponse.json([...daemon.closed, ...daemon.runs].find(({ id }) => id === params.id)),
    ),
    get("runs/:id/logs", () => HttpResponse.text(daemon.logs)),
    get("runs/:id/diff", () => HttpResponse.text(daemon.diff)),
    get(
      "runs/:id/events",
      () => new HttpResponse(Buffer.concat(daemon.events.map((event) => message("message", event)))),
    ),
    http.post(`${ORIGIN}/api/v1/*`, async ({ request, params }) => {
      daemon.posts.push([params[0], JSON.parse((await request.text()) || "{}")]);
      return HttpResponse.json(daemon.reply ?? aRun("made"), { status: daemon.reply?.code ? 409 : 200 });
    }),
  );

  const client = new Client(nodeTransport({ kind: "socket", dataDir: locateDataDir(scratchDir()) }), "tui");
  const dashboard = new Dashboard(
    { client, caller: () => undefined, attach: async () => {}, visit: null },
    size,
  );
  let frame = "";
  const canvas = new Canvas((latest) => {
    frame = latest;
  });
  const app = render(<App dashboard={dashboard} canvas={canvas} />);
  onTestFinished(dashboard.connect());
  onTestFinished(app.unmount);
  const screen = () => stripVTControlCharacters(frame);
  return {
    ...{ daemon, dashboard, emit, screen, frame: () => frame, type: app.stdin.write },
    /** Presses a key in the very instant in which the state first is as `holds` says, however slow the machine is. */
    pressAsSoonAs(holds, name) {
      const stop = dashboard.subscribe(() => {
        if (!holds(dashboard.state)) return;
        stop();
        queueMicrotask(() => press(dashboard, { name, text: name }));
      });
    },
    hangUp: () => stream.close(),
    shows: (pattern) =>
      until(`the screen shows ${pattern}`, () => pattern.test(screen()) && screen(), 20_000).catch(
        (error) => {
          throw new Error(`${error.message}\n${screen()}`);
        },
      ),
  };
}

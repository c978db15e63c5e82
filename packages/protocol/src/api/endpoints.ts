/**
 * Each route's method and path. They are kept apart from `ROUTES`, so that a client can call the daemon without loading
 * zod.
 */
export const ENDPOINTS = {
  liveness: { method: "get", path: "/healthz" },
  readiness: { method: "get", path: "/readyz" },
  metrics: { method: "get", path: "/metrics" },
  openApi: { method: "get", path: "/api/v1/openapi.json" },
  health: { method: "get", path: "/api/v1/health" },
  storeHealth: { method: "get", path: "/api/v1/store/health" },
  verifyStore: { method: "post", path: "/api/v1/store/verify" },
  programs: { method: "get", path: "/api/v1/programs" },
  archive: { method: "post", path: "/api/v1/archive" },
  listAgents: { method: "get", path: "/api/v1/agents" },
  daemon: { method: "get", path: "/api/v1/daemon" },
  whoami: { method: "get", path: "/api/v1/whoami" },
  listTokens: { method: "get", path: "/api/v1/tokens" },
  addToken: { method: "post", path: "/api/v1/tokens" },
  removeToken: { method: "delete", path: "/api/v1/tokens/{id}" },
  addLoginLink: { method: "post", path: "/api/v1/login-links" },
  logOut: { method: "delete", path: "/api/v1/session" },
  fleetEvents: { method: "get", path: "/api/v1/events" },
  feed: { method: "get", path: "/api/v1/feed" },
  queue: { method: "get", path: "/api/v1/queue" },
  pauseQueue: { method: "post", path: "/api/v1/queue/pause" },
  resumeQueue: { method: "post", path: "/api/v1/queue/resume" },
  spend: { method: "get", path: "/api/v1/spend" },
  listSchedules: { method: "get", path: "/api/v1/schedules" },
  addSchedule: { method: "post", path: "/api/v1/schedules" },
  getSchedule: { method: "get", path: "/api/v1/schedules/{id}" },
  removeSchedule: { method: "delete", path: "/api/v1/schedules/{id}" },
  pauseSchedule: { method: "post", path: "/api/v1/schedules/{id}/pause" },
  resumeSchedule: { method: "post", path: "/api/v1/schedules/{id}/resume" },
  fireSchedule: { method: "post", path: "/api/v1/schedules/{id}/fire" },
  listProjects: { method: "get", path: "/api/v1/projects" },
  addProject: { method: "post", path: "/api/v1/projects" },
  getProject: { method: "get", path: "/api/v1/projects/{id}" },
  setProject: { method: "patch", path: "/api/v1/projects/{id}" },
  removeProject: { method: "delete", path: "/api/v1/projects/{id}" },
  dispatch: { method: "post", path: "/api/v1/runs" },
  dispatchBatch: { method: "post", path: "/api/v1/runs/batch" },
  listRuns: { method: "get", path: "/api/v1/runs" },
  getRun: { method: "get", path: "/api/v1/runs/{id}" },
  logs: { method: "get", path: "/api/v1/runs/{id}/logs" },
  addVerdict: { method: "post", path: "/api/v1/runs/{id}/verdicts" },
  events: { method: "get", path: "/api/v1/runs/{id}/events" },
  cancel: { method: "post", path: "/api/v1/runs/{id}/cancel" },
  send: { method: "post", path: "/api/v1/runs/{id}/send" },
  finish: { method: "post", path: "/api/v1/runs/{id}/finish" },
  terminal: { method: "get", path: "/api/v1/runs/{id}/terminal" },
  approve: { method: "post", path: "/api/v1/runs/{id}/approve" },
  deny: { method: "post", path: "/api/v1/runs/{id}/deny" },
  resume: { method: "post", path: "/api/v1/runs/{id}/resume" },
  continue: { method: "post", path: "/api/v1/runs/{id}/continue" },
  retry: { method: "post", path: "/api/v1/runs/{id}/retry" },
  diff: { method: "get", path: "/api/v1/runs/{id}/diff" },
  files: { method: "get", path: "/api/v1/runs/{id}/files" },
  deliver: { method: "post", path: "/api/v1/runs/{id}/deliver" },
  merge: { method: "post", path: "/api/v1/runs/{id}/merge" },
  discard: { method: "post", path: "/api/v1/runs/{id}/discard" },
  listChanges: { method: "get", path: "/api/v1/changes" },
  getChange: { method: "get", path: "/api/v1/changes/{id}" },
  land: { method: "post", path: "/api/v1/landings" },
  listLandings: { method: "get", path: "/api/v1/landings" },
  cancelLanding: { method: "delete", path: "/api/v1/landings/{id}" },
  planPrune: { method: "post", path: "/api/v1/prune/plan" },
  prune: { method: "post", path: "/api/v1/prune" },
} as const;

export type RouteName = keyof typeof ENDPOINTS;

/** A WARDEN_URL with this prefix names a unix socket by its path. */
export const SOCKET_SCHEME = "unix:";

export const HEADERS = {
  /** Which of warden's own programs is calling. It decides a run's `trigger`. */
  client: "warden-client",
  idempotencyKey: "idempotency-key",
  /** The byte of the log at which a reply starts. */
  logOffset: "warden-log-offset",
  /** The daemon's version, which is on every reply. */
  version: "warden-version",
} as const;

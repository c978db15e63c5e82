// This entry never loads zod, which takes longer to load than most commands take to run. It has only the types of the
// schemas. Code that parses imports a schema from its own file, as in "@warden/protocol/schemas/run".

export type * from "./api/comparison.ts";
export type * from "./api/delivery.ts";
export * from "./api/endpoints.ts";
export type * from "./api/landing.ts";
export type * from "./api/offline.ts";
export type * from "./api/requests.ts";
export type * from "./api/routes.ts";
export type * from "./api/visits.ts";
export * from "./choices.ts";
export * from "./limits.ts";
export * from "./project-defaults.ts";
export * from "./run-id.ts";
export * from "./run-options.ts";
export type * from "./schemas/access.ts";
export type * from "./schemas/agents.ts";
export type * from "./schemas/archive.ts";
export type * from "./schemas/change.ts";
export type * from "./schemas/check.ts";
export type * from "./schemas/event-data.ts";
export type * from "./schemas/events.ts";
export type * from "./schemas/explain-issue.ts";
export type * from "./schemas/fields.ts";
export type * from "./schemas/health.ts";
export type * from "./schemas/notify.ts";
export type * from "./schemas/plan.ts";
export type * from "./schemas/project.ts";
export type * from "./schemas/run.ts";
export type * from "./schemas/schedule.ts";
export type * from "./schemas/spend.ts";
export type * from "./schemas/store-reports.ts";
export type * from "./schemas/verdict.ts";
export * from "./states.ts";

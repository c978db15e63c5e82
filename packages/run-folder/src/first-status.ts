import type { RunnerStatus } from "./runner-messages.ts";

/** The status of a runner that has said nothing yet. */
export const FIRST_STATUS: RunnerStatus = {
  activity: "unknown",
  activitySince: null,
  resetsAt: null,
  question: null,
  costUsd: null,
  sessionId: null,
  model: null,
  summary: null,
  denials: [],
  warnings: [],
  messages: {},
  outcome: null,
};

import { isClosed, type RunState } from "@warden/protocol";
import type { Entry } from "@warden/store";
import { ancestorsOf } from "./lineage.ts";
import type { RunRecord } from "./record.ts";

/** The names of the store's indexes over runs. They are on disk, so they cannot change. */
export const INDEX = {
  created: "created",
  ended: "ended",
  agentRuns: "agent-runs",
  state: (state: RunState): string => `state:${state}`,
  name: (name: string): string => `name:${name}`,
  project: (name: string): string => `project:${name}`,
  tag: (tag: string): string => `tag:${tag}`,
  schedule: (id: string): string => `schedule:${id}`,
  tick: (scheduleId: string, time: number): string => `tick:${scheduleId}:${time}`,
  parent: (id: string): string => `parent:${id}`,
  ancestor: (id: string): string => `ancestor:${id}`,
  after: (id: string): string => `after:${id}`,
  /** The runs that continue or retry one. */
  successor: (id: string): string => `successor:${id}`,
  issue: (key: string): string => `issue:${key}`,
  /** The runs whose issues have not been told the outcome. */
  unreported: "unreported",
  idempotencyKey: (hash: string): string => `key:${hash}`,
};

export function toEntry(record: RunRecord): Entry<RunRecord> {
  const { rev, position, idempotency, firing, issue } = record.internal;
  const names = record.name === null ? [] : [INDEX.name(record.name)];
  const byCreation = [
    INDEX.created,
    INDEX.state(record.state),
    ...(record.command === null ? [INDEX.agentRuns] : []),
    ...(firing?.tick ? [INDEX.tick(firing.scheduleId, firing.tick)] : []),
    ...names,
    ...(record.project === null ? [] : [INDEX.project(record.project)]),
    ...(record.parent_id === null ? [] : [INDEX.parent(record.parent_id)]),
    ...ancestorsOf(record).map(INDEX.ancestor),
    ...(record.after ?? []).map(INDEX.after),
    ...[record.continued_from, record.retried_from].flatMap((id) => (id ? INDEX.successor(id) : [])),
    ...record.tags.map(INDEX.tag),
    ...(issue ? [INDEX.issue(issue.key), ...(issue.isDone ? [] : [INDEX.unreported])] : []),
    ...(idempotency ? [INDEX.idempotencyKey(idempotency.key)] : []),
  ];
  const keys = Object.fromEntries(byCreation.map((index) => [index, position]));
  // A schedule's runs are ordered by number, because the clock can go back.
  if (firing) keys[INDEX.schedule(firing.scheduleId)] = String(firing.number).padStart(12, "0");
  if (record.ended_at !== null) keys[INDEX.ended] = record.ended_at;
  return { id: record.id, rev, keys, unique: isClosed(record.state) ? [] : names, value: record };
}

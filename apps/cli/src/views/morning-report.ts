import { countOf, plainLine } from "@warden/base";
import {
  awaitsPerson,
  CHANGE_GLYPHS,
  CHANGE_STYLES,
  describePullRequest,
  inboxOf,
  nameOfChange,
  sizeOf,
  summariseConflicts,
  usd,
} from "@warden/presentation";
import type { Change, Run } from "@warden/protocol";
import { hinted } from "../terminal/hints.ts";
import { paint } from "../terminal/style.ts";

interface Period {
  since: Date;
  /** Those that changed in it. */
  changes: Change[];
  /** Those that are neither merged nor discarded, however old. */
  open: Change[];
  openRuns: Run[];
}

const SECTIONS = ["Landed", "Ready", "Blocked", "Waiting for you", "Under way"] as const;
type Section = (typeof SECTIONS)[number];

/** `changes --since`: what happened, what to type for each change that waits, and what it all cost. */
export function morningReport({ since, changes, open, openRuns }: Period): string {
  const asking = inboxOf(openRuns, []).flatMap(({ kind, run }) => (run && kind !== "interrupted" ? run : []));
  const askerOf = ({ id }: Change): Run | undefined => asking.find(({ change_id }) => change_id === id);
  const groups = SECTIONS.map((section) => ({
    section,
    members: changes.filter((change) => sectionOf(change, askerOf(change)) === section),
  })).filter(({ members }) => members.length > 0);

  const inState = (wanted: Change["state"]): number => changes.filter(({ state }) => state === wanted).length;
  const counts = [
    ...groups.map(({ section, members }) => `${members.length} ${section.toLowerCase()}`),
    inState("discarded") > 0 && `${inState("discarded")} discarded`,
    inState("empty") > 0 && `${inState("empty")} with no commit`,
  ].filter(Boolean);
  const costs = changes.flatMap(({ cost_usd }) => cost_usd ?? []);
  const cost = costs.length > 0 ? `; ${usd(costs.reduce((total, each) => total + each))} in all` : "";
  const shown = new Set(changes.map(({ id }) => id));
  const older = open.filter((change) => !shown.has(change.id) && (awaitsPerson(change) || askerOf(change)));
  return [
    `Since ${localTime(since)}: ${counts.join(", ") || "nothing has changed"}${cost}`,
    ...groups.map(({ section, members }) =>
      [paint("bold", section), ...members.flatMap((change) => linesOf(change, askerOf(change), open))].join(
        "\n",
      ),
    ),
    ...(older.length > 0
      ? [hinted(`Still waiting from before: ${countOf(older.length, "change")}; see \`warden changes\``)]
      : []),
  ].join("\n\n");
}

function sectionOf({ state }: Change, asker: Run | undefined): Section | null {
  const sections: Record<Change["state"], Section | null> = {
    merged: "Landed",
    ready: "Ready",
    blocked: "Blocked",
    working: asker ? "Waiting for you" : "Under way",
    landing: "Under way",
    discarded: null,
    empty: null,
  };
  return sections[state];
}

function linesOf(change: Change, asker: Run | undefined, known: Change[]): string[] {
  const { state, check, cost_usd, project, title } = change;
  const facts = [
    project,
    sizeOf(change),
    check && `check ${check.status}`,
    describePullRequest(change),
    cost_usd !== null && usd(cost_usd),
  ].filter(Boolean);
  const details = [facts.join(" · "), ...summariseConflicts(change, known), ...nextSteps(change, asker)];
  return [
    `  ${paint(CHANGE_STYLES[state], CHANGE_GLYPHS[state])} ${nameOfChange(change)}  ${plainLine(title)}`,
    ...details.filter(Boolean).map((line) => `      ${hinted(plainLine(line))}`),
  ];
}

function nextSteps({ id, state, detail, runs }: Change, asker: Run | undefined): string[] {
  if (asker?.question) return [`it asks a question; read it with \`warden show ${asker.id}\``];
  if (state === "ready" && detail === null)
    return [`review it with \`warden diff ${id}\`, then \`warden land ${id}\``];
  const isStuck = state === "blocked" && !detail?.includes("`warden ");
  return [detail ?? "", isStuck ? `see why with \`warden show ${runs.at(-1) ?? id}\`` : ""];
}

function localTime(time: Date): string {
  const local = new Date(time.getTime() - time.getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 16).replace("T", " ");
}

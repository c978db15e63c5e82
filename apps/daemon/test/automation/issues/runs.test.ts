import { expect, test } from "vitest";
import {
  MAX_REDELIVERIES,
  REPORT_PATIENCE_MS,
  reconcile,
} from "../../../src/automation/issues/runs/reconcile.ts";

const ORIGIN = { label: "warden", seenThrough: 10 };
const RUN = { id: "r1", state: "running", ended_at: null, isEnding: false, origin: ORIGIN };
const ENDED = { state: "failed", ended_at: new Date(0).toISOString() };
const BY_HAND = { origin: { ...ORIGIN, label: null } };
const lookOf = (issue = {}, events = []) => ({
  issue: { isOpen: true, labels: ["warden"], ...issue },
  events,
});
const decide = (run, look, facts = {}) =>
  reconcile({ ...RUN, ...run }, { isTurnedOff: false, look, now: 1, ...facts });
const unlabelled = (id, label = "warden") => ({ id, kind: "unlabelled", label });

test.each([
  ["is closed", {}, lookOf({ isOpen: false }), "the issue was closed"],
  ["was closed and reopened", {}, lookOf({}, [{ id: 11, kind: "closed" }]), "the issue was closed"],
  ["is closed, for a run by hand", BY_HAND, lookOf({ isOpen: false }), "the issue was closed"],
  ["has lost its label", {}, lookOf({ labels: ["bug"] }), "the issue's label was removed"],
  ["has lost its label and got it back", {}, lookOf({}, [unlabelled(11)]), "the issue's label was removed"],
  ["had withdrawn it before a crash", { origin: { ...ORIGIN, withdrawn: "as it said" } }, null, "as it said"],
])("a run is cancelled if its issue %s", (_, run, look, why) => {
  expect(decide(run, look)).toEqual([{ kind: "cancel", id: "r1", why }]);
});

test.each([
  ["events from before it began", {}, lookOf({}, [{ id: 8, kind: "closed" }, unlabelled(10)])],
  ["the removal of another label", {}, lookOf({}, [unlabelled(11, "bug")])],
  ["a lost label, if it was started by hand", BY_HAND, lookOf({ labels: [] }, [unlabelled(11)])],
])("a run goes on through %s", (_, run, look) => {
  expect(decide(run, look)).toMatchObject([{ kind: "settle" }]);
});

test("nothing is concluded with no look, or of a run that is ending anyway", () => {
  expect(decide({}, null)).toEqual([]);
  expect(decide({ isEnding: true }, lookOf({ isOpen: false }))).toEqual([]);
});

test("a closed run is reported, for a day, unless its project has turned issues off", () => {
  expect(decide(ENDED, null)).toEqual([{ kind: "report", id: "r1", isLastTry: false }]);
  expect(decide(ENDED, null, { now: REPORT_PATIENCE_MS + 1 })).toMatchObject([{ isLastTry: true }]);
  expect(decide(ENDED, null, { isTurnedOff: true })).toEqual([{ kind: "drop", id: "r1" }]);
});

test("a failed delivery is tried again while the forge answers, within bounds, and only then reported", () => {
  const owed = { isUndelivered: true };
  const spent = { ...ENDED, origin: { ...ORIGIN, redeliveries: MAX_REDELIVERIES } };
  expect(decide(ENDED, null, owed)).toEqual([]);
  expect(decide(ENDED, lookOf(), owed)).toEqual([{ kind: "deliver", id: "r1", withdrawn: null }]);
  expect(decide(ENDED, lookOf({ isOpen: false }), owed)).toMatchObject([
    { withdrawn: "the issue was closed" },
  ]);
  expect(decide(spent, null, owed)).toMatchObject([{ kind: "report", isLastTry: false }]);
  expect(decide(ENDED, null, { ...owed, now: REPORT_PATIENCE_MS + 1 })).toMatchObject([{ isLastTry: true }]);
});

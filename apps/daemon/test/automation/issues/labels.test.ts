import { expect, test } from "vitest";
import { needsReading, reconcile } from "../../../src/automation/issues/labels/reconcile.ts";

const ISSUE = { key: "k7", number: 7, url: "https://forge.invalid/o/r/issues/7", labels: ["warden"] };
const TASK = { number: 7, title: "Fix it" };
const labelled = (id, fields = {}) => ({ id, kind: "labelled", label: "warden", actor: "dev", ...fields });
const unlabelled = (id) => labelled(id, { kind: "unlabelled" });
const runOf = (seenThrough, fields = {}) => ({
  id: "r1",
  label: "warden",
  isOpen: false,
  seenThrough,
  ...fields,
});
const intakeOf = (skipped = []) => ({ project: { name: "app" }, label: "warden", skipped });
const candidateOf = (fields) => ({
  issue: ISSUE,
  events: [labelled(10)],
  runs: [],
  reading: { isLabellerTrusted: true, task: TASK },
  ...fields,
});

function decide(candidate, { skipped, ...facts } = {}) {
  const candidates = candidate ? [candidateOf(candidate)] : [];
  const all = { labelled: [7], candidates, now: 5, awakeSince: 0, refusals: new Map(), ...facts };
  return reconcile(intakeOf(skipped), all);
}
const kinds = (...given) => decide(...given).map(({ kind }) => kind);

test("a labelling starts a run under a key of its own, whatever the label's case", () => {
  expect(decide({})).toEqual([{ kind: "start", owner: "k7", step: "k7:10", task: TASK }]);
  const again = {
    events: [labelled(10), unlabelled(11), labelled(12, { label: "Warden" })],
    runs: [runOf(10)],
  };
  expect(decide(again)).toMatchObject([{ kind: "start", step: "k7:12" }]);
});

test.each([
  ["its run has closed", { runs: [runOf(10)] }, ["settle"]],
  ["its run is open", { runs: [runOf(10, { isOpen: true })] }, ["settle"]],
  ["it was run by hand since", { runs: [runOf(10, { label: null })] }, ["settle"]],
  [
    "it got another label",
    { events: [labelled(10), labelled(11, { label: "bug" })], runs: [runOf(10)] },
    ["settle"],
  ],
  [
    "it was reopened after its run",
    { events: [labelled(10), { id: 11, kind: "closed" }], runs: [runOf(10)] },
    ["settle"],
  ],
  ["the run of its last labelling is still open", { runs: [runOf(8, { isOpen: true })] }, []],
])("no run starts, and nothing more is read, if %s", (_, candidate, expected) => {
  expect(kinds(candidate)).toEqual(expected);
  expect(needsReading(intakeOf(), candidateOf(candidate))).toBe(false);
});

test.each([
  [
    /labelled by eve, who has no write access.*--project app --issue 7/,
    false,
    { events: [labelled(10, { actor: "eve" })], reading: { isLabellerTrusted: false, task: null } },
  ],
  [/may have edited it since.*add it again/, true, { reading: { isLabellerTrusted: true, task: null } }],
  [/closed after it was labelled/, false, { events: [labelled(10), { id: 11, kind: "closed" }] }],
  [/does not show who labelled it/, false, { events: [labelled(10, { label: "old name" })] }],
  [/run r1 was at work on it/, false, { runs: [runOf(8, { isOpen: true, label: null })] }],
])("an issue is skipped once, with the reason %s", (reason, owesComment, candidate) => {
  const actions = decide(candidate);
  expect(actions).toMatchObject([
    { kind: "skip", skipped: { number: 7, reason: expect.stringMatching(reason), owesComment } },
  ]);
  const later = kinds({ ...candidate, runs: [] }, { skipped: [actions[0].skipped] });
  expect(later.filter((kind) => kind !== "settle")).toEqual(owesComment ? ["explain"] : []);
});

test("a skip is forgotten, and not explained, once the issue is labelled again, run by hand or gone", () => {
  const skipped = [{ number: 7, labelling: 10, owesComment: true }];
  expect(kinds(null, { skipped })).toEqual(["explain"]);
  expect(kinds({ events: [labelled(10), unlabelled(11), labelled(12)] }, { skipped })).toEqual([
    "forget",
    "start",
  ]);
  expect(kinds({ runs: [runOf(10, { label: null })] }, { skipped })).toEqual(["forget", "settle"]);
  expect(kinds(null, { skipped, labelled: [] })).toEqual(["forget"]);
});

test("a refused dispatch is a warning, and leaves the issue to be tried again", () => {
  expect(decide({}, { refusals: new Map([["k7:10", "no such program"]]) })).toEqual([
    { kind: "warn", project: "app", number: 7, refusal: "no such program" },
  ]);
});

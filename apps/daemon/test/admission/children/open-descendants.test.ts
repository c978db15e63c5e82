import { expect, test } from "vitest";
import { OpenDescendants } from "../../../src/admission/children/open-descendants.ts";

const child = (id, state, fields = {}) => ({
  id,
  state,
  parent_id: "p",
  internal: { lineage: { ancestors: ["p"] } },
  ...fields,
});

function guestsAmong(children, { awaited = null, parentHasSlot = true } = {}) {
  const open = new OpenDescendants();
  for (const each of children) open.notice(each);
  if (awaited) open.beginWait({ parent: "p", child: awaited });
  const active = [
    ...(parentHasSlot ? [{ id: "p" }] : []),
    ...children.filter(({ state }) => state === "running"),
  ];
  return open.guests(new Map(active.map((run) => [run.id, run])), () => true).map(({ id }) => id);
}

const QUEUED = [child("a", "queued"), child("b", "queued")];

test("a parent lends its slot to one child: the one that it waits for, or else the oldest", () => {
  expect(guestsAmong(QUEUED)).toEqual(["a"]);
  expect(guestsAmong(QUEUED, { awaited: "b" })).toEqual(["b"]);
  expect(guestsAmong(QUEUED, { parentHasSlot: false })).toEqual([]);
});

test("a second child starts only if the parent waits for it, and a third never", () => {
  const server = child("server", "running");
  expect(guestsAmong([server, ...QUEUED])).toEqual([]);
  expect(guestsAmong([server, ...QUEUED], { awaited: "b" })).toEqual(["b"]);
  expect(guestsAmong([server, child("other", "running"), ...QUEUED], { awaited: "b" })).toEqual([]);
});

test("a child that is kept alive does not use up its parent's slot", () => {
  expect(guestsAmong([child("server", "running", { keep_alive: true }), ...QUEUED])).toEqual(["a"]);
});

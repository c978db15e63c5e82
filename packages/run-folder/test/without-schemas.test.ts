import fs from "node:fs";
import { scratchDir } from "@warden/test-kit";
import { expect, test } from "vitest";
import { attemptFolderAt, FIRST_STATUS, isInboxMessage, peekStatus, readStatus } from "../src/index.ts";

const ANSWER = { kind: "answer", questionId: "q", allow: false, message: null, actor: "ann" };
const TEXT = { kind: "message", id: "m", text: "", actor: "ann" };

test("an inbox's line counts only if each of its fields is sound", () => {
  const sound = [
    ANSWER,
    { ...ANSWER, message: "no", rule: "Bash" },
    TEXT,
    { ...TEXT, interrupt: true, isLogged: true },
    { kind: "switch" },
  ];
  const damaged = (message, ...optional) =>
    [...Object.keys(message), ...optional].map((field) => ({ ...message, [field]: 1 }));
  const unsound = [
    undefined,
    null,
    "switch",
    {},
    ...damaged(ANSWER, "rule"),
    ...damaged(TEXT, "interrupt", "isLogged"),
  ];

  expect([...sound, ...unsound].filter(isInboxMessage)).toEqual(sound);
});

test.each([
  JSON.stringify({
    ...FIRST_STATUS,
    costByDay: { "2027-01-05": 1.5 },
    hasHeard: true,
    isPromptPending: false,
  }),
  JSON.stringify({ ...FIRST_STATUS, costByDay: { "2027-01-05": -1 }, isPromptPending: true }),
  JSON.stringify({ ...FIRST_STATUS, costByDay: { "2027-01-05": "1" } }),
  JSON.stringify({ ...FIRST_STATUS, costByDay: [1], hasHeard: 1, isPromptPending: 1 }),
  "null",
  "",
  null,
])("a peek at a status agrees with its schema (%#)", (text) => {
  const attempt = attemptFolderAt(`${scratchDir()}/attempt-1`);
  fs.mkdirSync(attempt.dir);
  if (text !== null) fs.writeFileSync(attempt.status, text);
  const status = readStatus(attempt);

  expect(peekStatus(attempt)).toEqual({
    costByDay: status?.costByDay,
    hasHeard: status?.hasHeard,
    isPromptPending: status?.isPromptPending,
  });
});

import { expect, test } from "vitest";
import { needsApproval } from "../../../src/admission/children/confine-command.ts";

const GRANT = { harness: "claude", permissions: "ask", allow: ["mcp__warden", "Bash(npm test)"] };
const AGENT = { command: null };

test.for([
  [["make"], {}, {}, true],
  [["npm", "test"], {}, {}, false],
  [["npm test"], {}, {}, true],
  [["npm", "test"], { env: { BASH_ENV: "mine.sh" } }, {}, true],
  [["make"], {}, { allow: ["Bash"] }, false],
  [["make"], {}, { permissions: "all" }, false],
  [["make"], {}, { harness: "pi" }, false],
  [["npm", "test"], {}, { permissions: "edits" }, false],
  [null, {}, { permissions: "edits" }, false],
])(
  "the command %j with %j, under an agent with %j, is asked about: %s",
  ([command, spec, grant, isAsked]) => {
    expect(needsApproval({ command, harness: "claude" }, spec, AGENT, { ...GRANT, ...grant })).toBe(isAsked);
  },
);

test("an agent that no one answers cannot dispatch a command, though its approved command can", () => {
  const grant = { ...GRANT, permissions: "edits" };
  expect(() => needsApproval({ command: ["make"] }, {}, AGENT, grant)).toThrow("may not run unasked");
  expect(needsApproval({ command: ["make"] }, {}, { command: ["npm", "test"] }, grant)).toBe(false);
});

test("an agent that never asks is held to its parent's permissions, as a command is", () => {
  const withGrant = (grant) => () =>
    needsApproval({ command: null, harness: "pi" }, {}, AGENT, { ...GRANT, ...grant });
  expect(
    [{}, { permissions: "all" }, { allow: ["Bash"] }, { harness: "pi" }].map((grant) => withGrant(grant)()),
  ).toEqual([true, false, false, false]);
  expect(withGrant({ permissions: "edits" })).toThrow("runs commands unasked");
});

import { QUOTE_LIMITS, WardenError } from "@warden/base";
import { Redactor } from "@warden/secrets";
import { expect, test } from "vitest";
import { failuresOf } from "../../src/changes/watch/feedback.ts";
import { promptFor } from "../../src/changes/watch/prompt.ts";

const SECRET = "dummy-secret-0123456789abcdef";

test("the agent gets the redacted end of each of the first logs, and the names of the other checks", async () => {
  const checks = ["long", "expired", "3", "4", "5", "sixth"].map((name) => ({
    name,
    state: "failed",
    summary: "",
  }));
  const pull = { head: "head", checks };
  const forge = {
    async endOfLog({ name }) {
      if (name === "expired") throw new WardenError("git_failed", "it is gone", "wait");
      // The cut falls within the secret.
      return name === "long"
        ? `EARLY ${SECRET}${".".repeat(QUOTE_LIMITS.log - 18)}THE END`
        : `log of ${name}`;
    },
  };
  const { prompt, feedback } = await promptFor(
    forge,
    pull,
    failuresOf(pull, null),
    new Redactor([{ name: "KEY", value: SECRET }]),
  );
  expect(prompt).toMatch(
    /THE END.*last 8000 characters.*expired.*Its log is not available.*log of 5.*These failed too.*sixth/s,
  );
  expect(prompt).not.toMatch(/EARLY|abcdef|log of sixth/);
  expect(feedback.keys).toHaveLength(6);
});

import { scratchDir, writeFiles } from "@warden/test-kit";
import { expect, test } from "vitest";
import { createVet } from "../../../src/admission/planning/vet-agent.ts";

test("only a pod's dispatch warns that a login lasts no longer than its token", async () => {
  const HOME = scratchDir();
  const vet = (isRemote) =>
    createVet({})({
      agent: { name: "claude", harness: "claude" },
      work: { model: null, max_usd: null, permissions: "all" },
      isBudgeted: false,
      isRemote,
      binary: "claude",
      env: { HOME, ANTHROPIC_API_KEY: "key" },
      given: {},
    });
  expect(await vet(true)).toEqual([]);
  writeFiles(HOME, { ".claude/.credentials.json": { claudeAiOauth: { accessToken: "token" } } });
  expect(await vet(true)).toEqual([expect.stringContaining("a pod cannot renew a login")]);
  expect(await vet(false)).toEqual([]);
});

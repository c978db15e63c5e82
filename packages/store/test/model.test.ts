import fs from "node:fs";
import path from "node:path";
import { scratchDir } from "@warden/test-kit";
import { expect, test } from "vitest";
import { checkAgainstModel } from "./support/model.ts";
import { openAt, TINY } from "./support/runs.ts";

test("the store behaves as a plain map through writes, reopening and compaction", async () => {
  const roots = [];
  await checkAgainstModel(() => {
    const root = scratchDir();
    roots.push(root);
    return () => openAt(root, { ...TINY, compactBytes: 1 });
  }, 15);
  const compacted = roots.filter(
    (root) => !fs.existsSync(path.join(root, "agents-db/agents/seg-000001.ndjson")),
  );
  expect(compacted.length).toBeGreaterThan(5);
});

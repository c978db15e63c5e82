import { expect, test } from "vitest";
import { findHarness, HARNESS_NAMES, loadHarness } from "../src/index.ts";

test.each([...HARNESS_NAMES, "acp", "command", "unknown"])(
  "a runner loads the registry's %s",
  async (name) => {
    expect(await loadHarness(name)).toBe(findHarness(name));
  },
);

import { defineConfig } from "vitest/config";
import common, { BACKEND_TESTS } from "./vitest.config.ts";

// `npm run test:backends` runs together the files that need the same back ends.
const chosen = process.env.WARDEN_TEST_FILES;

export default defineConfig({
  test: { ...common.test, include: chosen ? JSON.parse(chosen) : BACKEND_TESTS, exclude: [] },
});

import { defaultExclude, defineConfig } from "vitest/config";

export const BACKEND_TESTS = [
  "{apps,packages}/*/test/backends/**/*.test.ts",
  "tooling/test/backends/**/*.test.ts",
];

export const LONG_TESTS = ["{apps,packages}/*/test/**/*.long.test.ts"];

export default defineConfig({
  test: {
    include: ["{apps,packages}/*/test/**/*.test.{ts,tsx}", "tooling/test/**/*.test.ts"],
    exclude: [...defaultExclude, ...BACKEND_TESTS, ...LONG_TESTS],
    // Tests wait on conditions with limits of their own, so these only catch a hang.
    testTimeout: 120_000,
    hookTimeout: 60_000,
    // Most tests wait on other processes, so even a small machine can take several files at once.
    maxWorkers: 3,
  },
});

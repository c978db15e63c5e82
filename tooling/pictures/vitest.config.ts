import { defineConfig } from "vitest/config";

// A picture needs the same throwaway installation as a test, so the test runner makes it.
export default defineConfig({
  test: { include: ["tooling/pictures/*.picture.ts"], testTimeout: 600_000, hookTimeout: 60_000 },
});

import { defineConfig } from "rolldown";
import { lazyBuiltins } from "./bundling/lazy-builtins.ts";
import { rolldownLicenceNotices } from "./bundling/licence-notices.ts";
import { unusedPackages } from "./bundling/unused-packages.ts";

/**
 * A runner is beside each agent for as long as that lives, so it loads only the chunks that its attempt needs, and not
 * Node's ES module loader. tsup builds all else, but its chunks cannot be CommonJS and hold much that is not needed.
 */
export default defineConfig({
  input: { runner: "src/entries/runner.ts" },
  platform: "node",
  transform: { target: "node20" },
  resolve: { alias: unusedPackages() },
  plugins: [lazyBuiltins, rolldownLicenceNotices],
  output: {
    dir: "dist/runner",
    cleanDir: true,
    format: "cjs",
    strict: true,
    dynamicImportInCjs: false,
    comments: false,
    entryFileNames: "[name].cjs",
    chunkFileNames: "[name].cjs",
  },
});

import { defineConfig, type Options } from "tsup";
import { bundleLevel } from "./bundling/bundle-level.ts";
import { lazyEntries, leaveLazyModulesOut } from "./bundling/lazy-modules.ts";
import { licenceNotices } from "./bundling/licence-notices.ts";
import { unusedPackages } from "./bundling/unused-packages.ts";

const installed: Options = {
  entry: {
    ...lazyEntries(),
    launch: "src/entries/launch.ts",
    daemon: "src/entries/daemon.ts",
    mcp: "src/entries/mcp.ts",
    offline: "src/entries/offline.ts",
    verifier: "src/entries/verifier.ts",
  },
  format: "esm",
  target: "node20",
  splitting: true,
  clean: ["!pod/**", "!runner/**", "!main.cjs"],
  removeNodeProtocol: false,
  // Only the native modules are installed beside the bundle.
  noExternal: [/^(?!(fs-ext|react-devtools-core)$)/],
  // ink asks for the last only when DEV is true, and does without it.
  external: ["fs-ext", "react-devtools-core"],
  esbuildPlugins: [
    bundleLevel,
    licenceNotices,
    {
      // Its other languages are half of zod.
      name: "zod-in-english",
      setup(build) {
        const contents = 'export { default as en } from "./en.js";';
        build.onLoad({ filter: /zod\/v4\/locales\/index\.js$/ }, () => ({ contents }));
      },
    },
  ],
  esbuildOptions(options) {
    options.alias = unusedPackages();
  },
  // React's development build is several times slower.
  env: { NODE_ENV: "production" },
  // Bundled CommonJS still calls `require` for Node's own modules.
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
};

/** All that the usual commands need. */
const commandLine: Options = {
  ...installed,
  entry: { main: "src/main.ts" },
  format: "cjs",
  splitting: false,
  clean: false,
  esbuildPlugins: [leaveLazyModulesOut, licenceNotices],
  banner: {},
};

/** What a pod or another sandbox is handed: each program is one file that needs no other. */
const forPods: Options = {
  ...installed,
  outDir: "dist/pod",
  splitting: false,
  clean: false,
  esbuildPlugins: [],
  // Only a runner on this machine speaks to Docker.
  noExternal: [/^(?!dockerode$)/],
  external: ["dockerode"],
};

export default defineConfig([
  installed,
  commandLine,
  {
    ...forPods,
    entry: { runner: "src/entries/pod-runner.ts", gateway: "src/entries/pod-gateway.ts" },
    outExtension: () => ({ js: ".mjs" }),
  },
  {
    ...forPods,
    entry: {
      link: "../../packages/runtimes/src/kubernetes/pod/link-main.ts",
      relay: "../../packages/runtimes/src/boxed/relay/relay-main.ts",
    },
    format: "cjs",
    banner: {},
  },
]);

import type { Plugin } from "./plugin.ts";

/**
 * Bundles all of Level but its binary, so that the daemon's copy of itself needs one file of it and not ten packages.
 * The root manifest must pin the version of classic-level that is bundled.
 */
export const bundleLevel: Plugin = {
  name: "bundle-level",
  setup(build) {
    build.onResolve({ filter: /^\.\/binding$/ }, ({ importer }) =>
      importer.includes("/classic-level/") ? { path: "classic-level/binding", external: true } : null,
    );
  },
};

import { createRequire } from "node:module";
import path from "node:path";
import { loadNative } from "@warden/base";

/**
 * Loads the two modules that the bundle leaves out, as the build in `folder` finds them.
 * Returns the files that a copy of that build needs, by their place in it.
 */
export function loadNativeModules(folder: string): Record<string, string> {
  const require = createRequire(path.join(folder, "package.json"));
  loadNative("fs-ext", () => require("fs-ext"));
  const binding = loadNative("classic-level", () => require("classic-level/binding"));
  // Which of its binaries suits this machine is known only once it has chosen.
  const chosen = Object.values(require.cache).find(
    (loaded) => loaded?.exports === binding && loaded?.id.endsWith(".node"),
  );
  const fsExt = path.dirname(require.resolve("fs-ext"));
  return {
    "node_modules/classic-level/binding.node": chosen?.id ?? "",
    "node_modules/fs-ext/index.js": require.resolve("fs-ext"),
    "node_modules/fs-ext/build/Release/fs_ext.node": path.join(fsExt, "build/Release/fs_ext.node"),
  };
}

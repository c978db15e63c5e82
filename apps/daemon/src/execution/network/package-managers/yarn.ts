import path from "node:path";
import type { PackageManager } from "./package-manager.ts";
import { registryUrls, withoutLastSlash } from "./registry-url.ts";

export const yarn: PackageManager = {
  programs: ["yarn"],
  async ask({ run, home }) {
    // The later versions fail on the name that Yarn 1 uses, so theirs is tried first.
    const modern = registryUrls((await run("config", "get", "npmRegistryServer")).trim());
    const registries =
      modern.length > 0 ? modern : registryUrls((await run("config", "get", "registry")).trim());
    return {
      registries,
      sources: [".yarnrc", ".yarnrc.yml"].map((name) => path.join(home, name)),
      setUp: (usable) => ({ files: Object.fromEntries(registries.filter(usable).flatMap(filesFor)) }),
    };
  },
};

/** A repository chooses its own version of Yarn, so each version is told. */
function filesFor(registry: URL): [string, string][] {
  const address = JSON.stringify(withoutLastSlash(registry));
  const plain = registry.protocol === "http:" ? `unsafeHttpWhitelist: ["${registry.hostname}"]\n` : "";
  return [
    [".yarnrc", `registry ${address}\n`],
    [".yarnrc.yml", `npmRegistryServer: ${address}\n${plain}`],
  ];
}

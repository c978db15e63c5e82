import path from "node:path";
import type { PackageManager, SetUp } from "./package-manager.ts";
import { registryUrls } from "./registry-url.ts";

export const gem: PackageManager = {
  programs: ["gem"],
  async ask({ run, env, home }) {
    const sources = registryUrls(...(await run("sources", "--list")).split("\n"));
    // RubyGems and Bundler fetch the index of the public source from this name under it.
    const indexes = registryUrls(...sources.map(({ protocol, host }) => `${protocol}//index.${host}`));
    const configs = env.XDG_CONFIG_HOME ?? path.join(home, ".config");
    return {
      registries: [...sources, ...indexes],
      sources: [path.join(home, ".gemrc"), path.join(configs, "gem/gemrc"), "/etc/gemrc"],
      setUp(usable): SetUp {
        const lines = sources.filter(usable).map(({ href }) => `- ${href}\n`);
        return { files: lines.length > 0 ? { ".gemrc": `:sources:\n${lines.join("")}` } : {} };
      },
    };
  },
};

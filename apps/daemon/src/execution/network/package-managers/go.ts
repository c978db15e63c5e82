import type { PackageManager } from "./package-manager.ts";
import { registryUrls, withoutLastSlash } from "./registry-url.ts";

/** They keep the names of private modules from the proxy and the checksum database. */
const PATTERNS = ["GOPRIVATE", "GONOPROXY", "GONOSUMDB"];

export const go: PackageManager = {
  programs: ["go"],
  async ask({ run }) {
    const output = await run("env", "-json", "GOENV", "GOPROXY", "GOSUMDB", ...PATTERNS);
    const settings = JSON.parse(output) as Record<string, string>;
    const { GOENV = "", GOPROXY = "", GOSUMDB = "" } = settings;
    const proxies = GOPROXY.split(/[,|]/).filter(Boolean);
    // The database is given as NAME[+KEY] [URL].
    const [name = "", address = `https://${name.split("+")[0]}`] = GOSUMDB.split(" ");
    const databases = name === "off" ? [] : registryUrls(address);
    return {
      registries: [...proxies.flatMap(urlsOf), ...databases],
      sources: [GOENV],
      setUp(usable) {
        const kept = proxies.flatMap((proxy) =>
          ["direct", "off"].includes(proxy) ? proxy : urlsOf(proxy).filter(usable).map(withoutLastSlash),
        );
        const database = GOSUMDB.includes(" ") ? databases.map(withoutLastSlash) : [];
        const lines = [
          ["GOPROXY", kept.join(",")],
          ["GOSUMDB", databases.every(usable) && [name, ...database].join(" ")],
          ...PATTERNS.map((key) => [key, settings[key]]),
        ].flatMap(([key, value]) => (value ? `${key}=${value}\n` : []));
        return { files: { ".config/go/env": lines.join("") } };
      },
    };
  },
};

/** Go takes a proxy with no scheme for an HTTPS one. */
function urlsOf(proxy: string): URL[] {
  return registryUrls(proxy.includes(".") && !proxy.includes(":/") ? `https://${proxy}` : proxy);
}

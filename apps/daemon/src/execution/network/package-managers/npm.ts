import path from "node:path";
import type { Asking, PackageManager, Report } from "./package-manager.ts";
import { registryUrls, withoutLastSlash } from "./registry-url.ts";

type Config = Record<string, unknown>;

const AUTHORITIES = ".config/warden/authorities/npm.pem";

export const npm: PackageManager = { programs: ["npm"], ask: (asking) => ask(asking, ".npmrc") };
export const pnpm: PackageManager = { programs: ["pnpm"], ask: (asking) => ask(asking, ".config/pnpm/rc") };

async function ask({ run, env, home }: Asking, file: string): Promise<Report> {
  const [all, chosen] = await Promise.all([run("config", "list", "--json"), run("config", "list")]);
  const config = JSON.parse(all) as Config;
  // A default is not passed on, since it would take the place of the mirror that an image names.
  const isChosen = (key: string): boolean => key !== "registry" || /^\W*registry"? ?[=:]/m.test(chosen);
  const registries = Object.entries(config)
    .filter(([key]) => /^(@[\w.-]+:)?registry$/.test(key))
    .flatMap(([key, value]) => registryUrls(value).map((url) => ({ key, url })));
  // Corepack fetches pnpm and Yarn themselves, and reads no file.
  const corepack = registryUrls(env.COREPACK_NPM_REGISTRY);
  const [proxy] = textsIn(config["https-proxy"], config.proxy);
  const [cafile] = textsIn(config.cafile);
  return {
    registries: [...registries.map(({ url }) => url), ...corepack],
    sources: [
      path.join(home, ".npmrc"),
      ...textsIn(config.userconfig, config.globalconfig, config["npm-globalconfig"]),
    ],
    proxy: proxy === undefined ? undefined : { url: proxy, except: textsIn(config.noproxy).join(",") },
    setUp(usable) {
      const lines = [
        ...registries
          .filter(({ key, url }) => isChosen(key) && usable(url))
          .map(({ key, url }) => `${key}=${url.href}`),
        ...(cafile ? [`cafile=\${HOME}/${AUTHORITIES}`] : inlineAuthorities(config)),
        ...(config["strict-ssl"] === false ? ["strict-ssl=false"] : []),
      ];
      const [mirror] = corepack.filter(usable);
      return {
        files: { [file]: `${lines.join("\n")}\n` },
        authorities: cafile ? { [AUTHORITIES]: cafile } : undefined,
        env: mirror ? { COREPACK_NPM_REGISTRY: withoutLastSlash(mirror) } : undefined,
      };
    },
  };
}

function inlineAuthorities({ ca }: Config): string[] {
  return textsIn(ca).map((certificate) => `ca[]=${JSON.stringify(certificate)}`);
}

function textsIn(...values: unknown[]): string[] {
  return values.flat().filter((value): value is string => typeof value === "string" && value !== "");
}

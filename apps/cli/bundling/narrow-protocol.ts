import fs from "node:fs";
import path from "node:path";
import type { Options } from "tsup";

export type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

// tsup runs in this package's folder.
const FOLDER = path.resolve("../../packages/protocol/src");
const IMPORT = /(?:import|export) \{([^}]*)\} from "@warden\/protocol";/g;
const DEFINITION = /^export (?:const|class|(?:async )?function\*?) (\w+)/gm;

/**
 * Gives each importer of @warden/protocol only the modules that it uses. esbuild splits by what an entry can reach,
 * and through the index each can reach zod, which takes longer to load than most commands take to run.
 */
export const narrowProtocol: Plugin = {
  name: "narrow-protocol",
  setup(build) {
    const homes = findHomes();
    build.onLoad({ filter: /\.tsx?$/ }, ({ path: file }) => ({
      loader: file.endsWith("x") ? "tsx" : "ts",
      contents: fs.readFileSync(file, "utf8").replace(IMPORT, (statement, list: string) =>
        list
          .split(",")
          .map((item) => item.trim())
          .filter((item) => item !== "" && !item.startsWith("type "))
          .map((item) => {
            const home = homes.get(item.split(" ")[0] ?? "") ?? "@warden/protocol";
            return `${statement.split(" ")[0]} { ${item} } from ${JSON.stringify(home)};`;
          })
          .join(" "),
      ),
    }));
  },
};

/** The file that defines each value of the index. */
function findHomes(): Map<string, string> {
  const read = (name: string): string => fs.readFileSync(path.join(FOLDER, name), "utf8");
  const homes = new Map<string, string>();
  for (const [, module = ""] of read("index.ts").matchAll(/ from "(.+)";/g)) {
    for (const [, name = ""] of read(module).matchAll(DEFINITION)) homes.set(name, path.join(FOLDER, module));
  }
  return homes;
}

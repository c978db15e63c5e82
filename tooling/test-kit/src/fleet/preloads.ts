import fs from "node:fs";

/** The environment under which a daemon runs `source` before anything else. The programs that it starts do not. */
export function preloading(fleet, source) {
  const file = fleet.file(`preload-${crypto.randomUUID()}.cjs`);
  fs.writeFileSync(
    file,
    `if (process.argv.includes("--detached")) { const fs = require("node:fs"); ${source} }`,
  );
  return { NODE_OPTIONS: `--require ${JSON.stringify(file)}` };
}

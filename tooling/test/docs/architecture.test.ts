import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { sourceFiles } from "../../lib/files.mjs";
import { ROOT } from "../../lib/root.mjs";

const PAGE = fs.readFileSync(path.join(ROOT, "docs/architecture.md"), "utf8");

test.each(["apps", "packages", "apps/daemon/src", "tooling"])(
  "the map in docs/architecture.md has exactly the folders of %s",
  (parent) => {
    const section = PAGE.split(/^#+ /m).find((text) => text.startsWith(`\`${parent}\`\n`));
    const mapped = section.match(/^\|[^|]+/gm).flatMap((cell) => cell.match(/[\w-]+(?=\/`)/g) ?? []);
    // A package that another branch had leaves a folder with only its node_modules.
    const present = fs
      .readdirSync(path.join(ROOT, parent), { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && sourceFiles(path.join(ROOT, parent, entry.name)).length > 0)
      .map(({ name }) => name);
    expect(mapped.sort()).toEqual(present.sort());
  },
);

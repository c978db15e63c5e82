import fs from "node:fs";
import path from "node:path";
import type { Plugin as RolldownPlugin } from "rolldown";
import type { Plugin } from "./plugin.ts";

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const LEGAL_FILE = /^(licen[cs]e|notice|copying)/i;
/** The builds that share the folder share its one file. */
const bundled = new Set<string>();

/** Writes the licences of the bundled libraries, which ask to go wherever their code does, beside the bundle. */
export const licenceNotices: Plugin = {
  name: "licence-notices",
  setup(build) {
    const { outdir = "" } = Object.assign(build.initialOptions, { metafile: true });
    build.onEnd(({ metafile }) => writeNotices(outdir, Object.keys(metafile?.inputs ?? {})));
  },
};

/** The same for rolldown. */
export const rolldownLicenceNotices: RolldownPlugin = {
  name: "licence-notices",
  writeBundle({ dir = "" }, files) {
    writeNotices(
      dir,
      Object.values(files).flatMap((file) => (file.type === "chunk" ? file.moduleIds : [])),
    );
  },
};

function writeNotices(outdir: string, sources: string[]): void {
  for (const file of sources) {
    const [folder] = PACKAGE_FOLDER.exec(file) ?? [];
    if (folder && fs.existsSync(folder)) bundled.add(folder);
  }
  const notices = [...bundled].map(noticeOf).sort();
  fs.mkdirSync(outdir, { recursive: true });
  fs.writeFileSync(
    path.join(outdir, "NOTICES.md"),
    ["# Bundled libraries\n", ...new Set(notices)].join("\n"),
  );
}

function noticeOf(folder: string): string {
  const read = (name: string): string => fs.readFileSync(path.join(folder, name), "utf8").trim();
  const { name, version, license = "see below" } = JSON.parse(read("package.json"));
  const texts = fs
    .readdirSync(folder)
    .filter((file) => LEGAL_FILE.test(file))
    .map(read);
  return `${[`## ${name} ${version} (${license})`, ...texts].join("\n\n")}\n`;
}

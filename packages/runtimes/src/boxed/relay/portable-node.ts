import fs from "node:fs";
import path from "node:path";
import { PRIVATE_FOLDER } from "@warden/files";
import { INSIDE } from "@warden/run-folder";

/** The daemon's own Node with its libraries and their loader, which together run in any image. */
export interface PortableNode {
  /** The files of this machine, by the names that they have in `INSIDE.relay`. */
  files: Record<string, string>;
  argv: string[];
}

/** It is not `node`, so that an agent's `pkill node` spares it. */
const PROGRAM = "program";
const LOADER = /^ld[-.\d]/;

let found: PortableNode | undefined;

export function findPortableNode(): PortableNode {
  // A program of another system does not run in a container, so there the image's Node must do.
  if (process.platform !== "linux") return { files: {}, argv: ["node"] };
  if (found) return found;
  // A report would otherwise look up the name of each socket's peer.
  Object.assign(process.report, { excludeNetwork: true });
  const { sharedObjects } = process.report.getReport() as { sharedObjects: string[] };
  const libraries = sharedObjects.filter((file) => /^\/.*\.so[.\d]*$/.test(file) && fs.existsSync(file));
  const files = Object.fromEntries(libraries.map((file) => [path.basename(file), fs.realpathSync(file)]));
  const loader = Object.keys(files).find((name) => LOADER.test(name));
  const loading = loader ? [`${INSIDE.relay}/${loader}`, "--library-path", INSIDE.relay] : [];
  found = {
    files: { ...files, [PROGRAM]: process.execPath },
    argv: [...loading, `${INSIDE.relay}/${PROGRAM}`],
  };
  return found;
}

/** The same from a copy under `folder`, which is made once for each version of Node. */
export async function copyPortableNode({ files, argv }: PortableNode, folder: string): Promise<PortableNode> {
  const copy = path.join(folder, process.version);
  if (!fs.existsSync(copy)) {
    const draft = `${copy}.draft`;
    await fs.promises.rm(folder, { recursive: true, force: true });
    await fs.promises.mkdir(draft, { recursive: true, mode: PRIVATE_FOLDER });
    for (const [name, file] of Object.entries(files))
      await fs.promises.copyFile(file, path.join(draft, name));
    await fs.promises.rename(draft, copy);
  }
  return { argv, files: Object.fromEntries(Object.keys(files).map((name) => [name, path.join(copy, name)])) };
}

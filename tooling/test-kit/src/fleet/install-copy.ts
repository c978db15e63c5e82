import fs from "node:fs";
import path from "node:path";
import { MANIFEST, ROOT } from "../../../lib/root.mjs";

/** Gives the fleet a package of its own to spoil, made from this checkout's build with no npm, and returns its folder. */
export function installCopy(fleet, { version = MANIFEST.version } = {}) {
  const root = fleet.file("package");
  fs.rmSync(root, { recursive: true, force: true });
  for (const name of MANIFEST.files)
    fs.cpSync(path.join(ROOT, name), path.join(root, name), { recursive: true });
  fs.mkdirSync(path.join(root, "node_modules"));
  for (const name of Object.keys(MANIFEST.dependencies))
    fs.symlinkSync(path.join(ROOT, "node_modules", name), path.join(root, "node_modules", name));
  if (version !== MANIFEST.version) setVersion(path.join(root, "apps/cli/dist"), version);
  fleet.launcher = path.join(root, MANIFEST.bin.warden);
  return root;
}

function setVersion(bundle, version) {
  for (const name of fs.readdirSync(bundle).filter((name) => /\.c?js$/.test(name))) {
    const [file, stamp] = [path.join(bundle, name), `version: "${MANIFEST.version}"`];
    const code = fs.readFileSync(file, "utf8");
    if (code.includes(stamp)) fs.writeFileSync(file, code.replaceAll(stamp, `version: "${version}"`));
  }
}

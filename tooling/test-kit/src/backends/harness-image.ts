import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { harnessBin } from "../harnesses.ts";
import { scratchDir } from "../scratch.ts";
import { runScript } from "./running.ts";

/** The programs and the libraries that they need, for the test image, which has few of its own. */
export function withLibraries(programs) {
  const libraries = execFileSync("ldd", programs, { encoding: "utf8" }).match(/(?<=\s)\/\S+(?= \()/g);
  return [...new Set([...programs, ...libraries])];
}

/** Copies programs of this machine, with their libraries, to the same paths under `root`. */
export function copyPrograms(root, programs) {
  execFileSync("cp", ["-L", "--parents", "-t", root, ...withLibraries(programs)]);
}

/** Gives the cluster's node the test image with a pinned harness and bash on top, and returns its name. */
export async function importHarnessImage(harness: "claude" | "codex" = "claude") {
  const image = `localhost/${harness}:test`;
  if ((await runScript("kubernetes", ["images"])).includes(image)) return image;
  const [root, archive] = [scratchDir(), scratchDir()];
  if (harness === "claude") {
    const claude = fs.realpathSync(path.join(harnessBin(), "claude"));
    copyPrograms(root, ["/usr/bin/bash", claude]);
    fs.renameSync(path.join(root, claude), path.join(root, "usr/bin/claude"));
  } else {
    copyPrograms(root, ["/usr/bin/bash"]);
    fs.copyFileSync(staticCodex(), path.join(root, "usr/bin/codex"));
  }
  execFileSync("tar", ["-C", root, "-cf", path.join(archive, "top.tar"), "usr", "lib"]);
  fs.symlinkSync(await runScript("kubernetes", ["base"]), path.join(archive, "base.tar"));

  const Layers = ["base.tar", "top.tar"];
  const digestOf = (layer) => createHash("sha256").update(fs.readFileSync(path.join(archive, layer)));
  const files = {
    "config.json": {
      architecture: process.arch === "x64" ? "amd64" : process.arch,
      os: "linux",
      config: { Env: ["PATH=/usr/bin:/bin"] },
      rootfs: { type: "layers", diff_ids: Layers.map((layer) => `sha256:${digestOf(layer).digest("hex")}`) },
    },
    "manifest.json": [{ Config: "config.json", RepoTags: [image], Layers }],
  };
  for (const [name, content] of Object.entries(files))
    fs.writeFileSync(path.join(archive, name), JSON.stringify(content));
  execFileSync("tar", ["-chf", "image.tar", ...Object.keys(files), ...Layers], { cwd: archive });
  await runScript("kubernetes", ["import", path.join(archive, "image.tar")]);
  return image;
}

/** The program that Codex's launcher starts, which needs no library. */
function staticCodex() {
  const vendor = path.join(harnessBin(), `../node_modules/@openai/codex-linux-${process.arch}/vendor`);
  return path.join(vendor, fs.readdirSync(vendor)[0], "bin/codex");
}

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { harnessBin } from "../harnesses.ts";
import { scratchDir } from "../scratch.ts";
import { runScript } from "./running.ts";

const HARNESS_IMAGE = "localhost/claude:test";

/** The programs and the libraries that they need, for the test image, which has few of its own. */
export function withLibraries(programs) {
  const libraries = execFileSync("ldd", programs, { encoding: "utf8" }).match(/(?<=\s)\/\S+(?= \()/g);
  return [...new Set([...programs, ...libraries])];
}

/** Copies programs of this machine, with their libraries, to the same paths under `root`. */
export function copyPrograms(root, programs) {
  execFileSync("cp", ["-L", "--parents", "-t", root, ...withLibraries(programs)]);
}

/** Gives the cluster's node the test image with the pinned Claude Code and bash on top, and returns its name. */
export async function importHarnessImage() {
  if ((await runScript("kubernetes", ["images"])).includes(HARNESS_IMAGE)) return HARNESS_IMAGE;
  const [root, archive] = [scratchDir(), scratchDir()];
  const claude = fs.realpathSync(path.join(harnessBin(), "claude"));
  copyPrograms(root, ["/usr/bin/bash", claude]);
  fs.renameSync(path.join(root, claude), path.join(root, "usr/bin/claude"));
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
    "manifest.json": [{ Config: "config.json", RepoTags: [HARNESS_IMAGE], Layers }],
  };
  for (const [name, content] of Object.entries(files))
    fs.writeFileSync(path.join(archive, name), JSON.stringify(content));
  execFileSync("tar", ["-chf", "image.tar", ...Object.keys(files), ...Layers], { cwd: archive });
  await runScript("kubernetes", ["import", path.join(archive, "image.tar")]);
  return HARNESS_IMAGE;
}

import fs from "node:fs";
import path from "node:path";
import { Fleet, installCopy } from "@warden/test-kit";
import { expect, test } from "vitest";
import { nodeProblem } from "../../../../tooling/setup/node-version.mjs";

function preload(fleet, source) {
  fs.writeFileSync(fleet.file("preload.cjs"), source);
  return { env: { NODE_OPTIONS: `--require ${fleet.file("preload.cjs")}` } };
}

test.each(["20.18.3", "21.7.0", "22.11.0"])(
  "Node %s is refused, as the manifest's engines say",
  async (version) => {
    const fleet = new Fleet();
    const asOld = preload(fleet, `Object.defineProperty(process.versions, "node", { value: "${version}" })`);
    const [problem] = nodeProblem(version).split("\n");
    expect((await fleet.expect(1, ["ls"], asOld)).stderr).toContain(
      `${problem}\nnext step: install the current LTS`,
    );
  },
);

test("a native module that is for another Node, or was never compiled, says to reinstall", async () => {
  const fleet = new Fleet();
  const root = installCopy(fleet);
  const asOther = preload(
    fleet,
    `const { dlopen } = process;
    process.dlopen = (module, file) => {
      if (!file.endsWith("fs_ext.node")) return dlopen(module, file);
      throw new Error("was compiled against a different Node.js version using\\nNODE_MODULE_VERSION 1.");
    };`,
  );
  expect((await fleet.expect(1, ["daemon", "start"], asOther)).stderr).toMatch(
    /^warden: the native module fs-ext was built for another version of Node than v.*\nnext step: reinstall warden with this Node.*\n$/,
  );

  const fsExt = path.join(root, "node_modules/fs-ext");
  const script = fs.readFileSync(path.join(fsExt, "fs-ext.js"));
  fs.rmSync(fsExt);
  fs.mkdirSync(fsExt);
  fs.writeFileSync(path.join(fsExt, "index.js"), script);
  for (const command of ["start", "restart"]) {
    expect((await fleet.expect(1, ["daemon", command])).stderr).toMatch(
      /^warden: the native module fs-ext has not been compiled\nnext step: reinstall .*--allow-scripts=fs-ext\n$/,
    );
  }

  fs.rmSync(path.join(root, "node_modules/classic-level"));
  expect((await fleet.expect(1, ["doctor"])).stderr).toMatch(
    /^warden: the native module .*\nnext step: reinstall .*\n$/,
  );
  fs.rmSync(path.join(root, "apps/cli/dist"), { recursive: true });
  expect((await fleet.expect(1, ["ls"])).stderr).toMatch(
    /^warden: some of its files are missing .*\nnext step: /,
  );
});

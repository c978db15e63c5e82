import fs from "node:fs";
import path from "node:path";
import { lines, read, scratchDir } from "@warden/test-kit";
import { expect, test } from "vitest";
import { PackageManagers } from "../../../src/execution/network/package-managers/package-managers.ts";

/** A user whose only programs are these scripts. */
function userWith(programs: Record<string, string>): { HOME: string; PATH: string } {
  const home = scratchDir();
  for (const [name, script] of Object.entries(programs))
    fs.writeFileSync(path.join(home, name), `#!/bin/sh\nPATH=/usr/bin:/bin\n${script}`, { mode: 0o755 });
  return { HOME: home, PATH: home };
}

async function registriesOf(managers: PackageManagers, env: Record<string, string>): Promise<string[]> {
  return (await managers.ask(env)).reports.flatMap(({ registries }) => registries.map(String));
}

test("a batch asks once, offline and in no project, and a change of config or variables asks again", async () => {
  const env = userWith({
    npm: `[ "$3" = --json ] || exit 0; echo "$PWD $COREPACK_ENABLE_NETWORK" >> ~/asked
      echo "{\\"registry\\": \\"\${npm_config_registry:-$(cat ~/.npmrc || echo https://usual.test)}\\"}"`,
  });
  const [managers, npmrc] = [new PackageManagers(), path.join(env.HOME, ".npmrc")];
  const batch = (): Promise<string[][]> =>
    Promise.all(["/a", "/b"].map((PWD) => registriesOf(managers, { ...env, PWD })));
  expect([...(await batch()), ...(await batch())].flat()).toEqual(Array(4).fill("https://usual.test/"));
  expect(lines(read(path.join(env.HOME, "asked")))).toEqual(["/ 0"]);

  for (const registry of ["https://one.test/", "https://two.test/"]) {
    fs.writeFileSync(npmrc, registry);
    expect(await batch()).toEqual([[registry], [registry]]);
  }
  fs.rmSync(npmrc);
  expect(await registriesOf(managers, env)).toEqual(["https://usual.test/"]);
  expect(await registriesOf(managers, { ...env, npm_config_registry: "https://own.test/" })).toEqual([
    "https://own.test/",
  ]);
});

test("a manager that fails or hangs takes nothing from the others, and the one that hangs is named", async () => {
  const env = userWith({
    npm: "exec sleep 60",
    pnpm: "echo not JSON",
    python3: "exit 1",
    gem: "echo https://gems.test/",
  });
  const { reports, late } = await new PackageManagers(2000).ask(env);
  expect(late).toEqual([path.join(env.HOME, "npm")]);
  expect(reports.flatMap(({ registries }) => registries.map(({ host }) => host))).toEqual([
    "gems.test",
    "index.gems.test",
  ]);
});

test("a sandbox is told each registry that it can use, with no login", async () => {
  const pnpm = {
    registry: "http://localhost:4873/",
    "@a:registry": "https://me:word@a.test/npm/?token=word",
    "//a.test/:_authToken": "word",
  };
  const go = {
    GOPROXY: "http://localhost:3000|https://me:word@go.test,bare.test,direct",
    GOSUMDB: "sum.test+key",
    GOPRIVATE: "corp.test",
  };
  const env = userWith({
    pnpm: `echo '${JSON.stringify(pnpm)}'`,
    go: `echo '${JSON.stringify(go)}'`,
    yarn: `[ "$3" = registry ] && echo https://me:word@yarn.test || echo undefined`,
    gem: "printf '*** CURRENT SOURCES ***\\n\\nhttps://me:word@gems.test/\\n'",
  });
  const { reports } = await new PackageManagers().ask(env);
  const setUps = reports.map((report) => report.setUp(({ hostname }) => hostname !== "localhost").files);
  expect(Object.assign({}, ...setUps)).toEqual({
    ".config/pnpm/rc": "@a:registry=https://a.test/npm/\n",
    ".yarnrc": 'registry "https://yarn.test"\n',
    ".yarnrc.yml": 'npmRegistryServer: "https://yarn.test"\n',
    ".config/go/env":
      "GOPROXY=https://go.test,https://bare.test,direct\nGOSUMDB=sum.test+key\nGOPRIVATE=corp.test\n",
    ".gemrc": ":sources:\n- https://gems.test/\n",
  });
  expect(reports.flatMap(({ registries }) => registries.map(({ host }) => host))).toContain("sum.test");
});

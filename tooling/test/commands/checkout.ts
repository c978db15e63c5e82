import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { callerEnv } from "../../lib/environment.mjs";
import { MANIFEST, ROOT } from "../../lib/root.mjs";
import { writeStamp } from "../../lib/stamp.mjs";
import { harnessBin, scratchDir } from "../../test-kit/src/index.ts";
import { writeFiles } from "../project.ts";

// Tests reach no registry, so pnpm is a script. It fails when its arguments match the pattern in the file `fail`.
const PNPM = `#!/bin/sh
echo "$*" | tee -a calls
if [ -f fail ] && echo "$*" | grep -Eq "$(cat fail)"; then exit 1; fi
case "$*" in
  install*) mkdir -p node_modules/fs-ext; touch node_modules/fs-ext/index.js ;;
  rebuild*) : > node_modules/fs-ext/index.js ;;
  *"run build"*) mkdir -p apps/cli/dist; cp apps/cli/src/main.js apps/cli/dist ;;
esac`;

/** A checkout with the real tooling and npm scripts, whose warden is the script `main`. */
export function makeCheckout(main = "") {
  const root = path.join(scratchDir(), "my checkout");
  for (const name of ["package.json", ".npmrc", ".ci", "tooling"]) {
    const filter = (file) => !/\/(test|test-kit)$/.test(file);
    fs.cpSync(path.join(ROOT, name), path.join(root, name), { recursive: true, filter });
  }
  const write = (files) => writeFiles(files, root);
  write({
    "pnpm-lock.yaml": "",
    "pnpm-workspace.yaml": "",
    "apps/cli/package.json": '{ "name": "@warden/cli", "type": "module" }',
    "apps/cli/bin/warden.js": 'import "../dist/main.js";',
    "apps/cli/src/main.js": main,
    ".setup/pnpm/node_modules/.bin/pnpm": PNPM,
    calls: "",
  });
  writeStamp(path.join(root, ".setup/pnpm/installed"), MANIFEST.packageManager);
  // Only their presence is checked. Without them, root would get a real install.
  const tools = writeFiles({ tmux: "", "c++": "", make: "", python3: "" });
  const PATH = `${callerEnv(process.env).PATH}:${tools}`;
  const env = { PATH, HOME: scratchDir(), NPM_CONFIG_OFFLINE: "true", NPM_CONFIG_UPDATE_NOTIFIER: "false" };

  function launch([program, ...args], { cwd = root, input = "" } = {}) {
    const child = spawn(program, args, { cwd, env });
    onTestFinished(() => void child.kill());
    child.stdin.end(input);
    const ended = Promise.all([once(child, "exit"), text(child.stdout), text(child.stderr)]);
    return {
      child,
      result: ended.then(([[code, signal], stdout, stderr]) => ({ code, signal, stdout, stderr })),
    };
  }

  /** What pnpm was asked since the last look: install, rebuild, build and so on. */
  function takeCalls() {
    const calls = fs.readFileSync(path.join(root, "calls"), "utf8");
    write({ calls: "" });
    return calls.match(/\b(install|rebuild|build|biome|typecheck)\b/g) ?? [];
  }

  return { root, env, write, launch, takeCalls, start: () => launch(["npm", "start"]).result };
}

/** The same, with two tests and what `npm test` needs to run them. */
export function makeTestedCheckout(main = "") {
  const checkout = makeCheckout(main);
  checkout.write({
    "vitest.config.js": "export default { test: { globals: true } };",
    "vitest.backends.config.ts": `export default {
      test: { globals: true, include: JSON.parse(process.env.WARDEN_TEST_FILES ?? '["backends/*"]') },
    };`,
    "good.test.js": 'test("one", () => {}); test("two", () => {});',
  });
  fs.symlinkSync(path.resolve(harnessBin(), "../.."), `${checkout.root}/.testbed`);
  fs.mkdirSync(`${checkout.root}/node_modules`);
  for (const name of ["node_modules/vitest", "node_modules/oxc-parser"]) {
    fs.symlinkSync(`${ROOT}/${name}`, `${checkout.root}/${name}`);
  }
  return checkout;
}

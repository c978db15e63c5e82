import fs from "node:fs";
import path from "node:path";
import { scratchDir } from "@warden/test-kit";
import { copyPrograms, DEPLOY, TEST_IMAGE } from "@warden/test-kit/backends";

const ROOT = path.dirname(DEPLOY);
const BASE = "localhost/base:test";

export const DAEMON_IMAGE = "localhost/warden:test";
export const AGENT_IMAGE = "localhost/warden-agent:test";

/** Builds both shipped Dockerfiles with no network, on the test image. */
export async function buildImages(docker) {
  const base = scratchDir();
  copyPrograms(base, ["/usr/bin/tmux", "/usr/bin/env"]);
  fs.cpSync("/usr/lib/locale/C.utf8", path.join(base, "usr/lib/locale/C.utf8"), { recursive: true });
  fs.writeFileSync(path.join(base, "Dockerfile"), `FROM ${TEST_IMAGE}\nCOPY usr /usr\nCOPY lib /lib\n`);
  await docker(["build", "--tag", BASE, base]);

  const context = scratchDir();
  const shipped = [
    "package.json",
    ".dockerignore",
    "deploy",
    "LICENSE",
    "apps/web/dist",
    ...["package.json", "bin", "dist"].map((name) => `apps/cli/${name}`),
  ];
  for (const name of shipped) fs.cpSync(path.join(ROOT, name), path.join(context, name), { recursive: true });
  copyDependencies(ROOT, path.join(ROOT, "node_modules"), path.join(context, "deploy/node_modules"));
  const build = (name, tag, ...args) =>
    docker([
      "build",
      "--file",
      `${context}/deploy/${name}.Dockerfile`,
      "--tag",
      tag,
      `--build-arg=BASE=${BASE}`,
      ...args,
      context,
    ]);
  await build("daemon", DAEMON_IMAGE);
  await build("agent", AGENT_IMAGE, "--build-arg=PACKAGES=", "--build-arg=HARNESSES=");
}

/** What `npm install` would bring, taken from this checkout. pnpm keeps a package's dependencies beside it. */
function copyDependencies(owner, modules, target) {
  const { dependencies = {} } = JSON.parse(fs.readFileSync(path.join(owner, "package.json"), "utf8"));
  for (const name of Object.keys(dependencies)) {
    if (fs.existsSync(path.join(target, name))) continue;
    const source = fs.realpathSync(path.join(modules, name));
    fs.cpSync(source, path.join(target, name), { recursive: true, dereference: true });
    copyDependencies(source, source.slice(0, -name.length), target);
  }
}

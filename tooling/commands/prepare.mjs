import fs from "node:fs";
import path from "node:path";
import { report } from "../lib/errors.mjs";
import { MANIFEST, ROOT } from "../lib/root.mjs";
import { ensureBuild } from "../setup/build.mjs";
import { ensureDependencies } from "../setup/dependencies.mjs";
import { withSetupLock } from "../setup/lock.mjs";

/** How the npm that runs this was told to install or pack. None of it is meant for the build's own installs. */
const OUTER_SETTINGS =
  /^npm_config_(global|global_prefix|prefix|location|install_links|dry_run|json|omit|force|user_agent|allow_scripts)$/;

/** npm runs this before it packs or links the checkout, or installs it from git. */
export async function main() {
  const { env } = process;
  // pnpm runs it too, after the install that is this script's own first step.
  if (path.basename(env.npm_execpath ?? "").startsWith("pnpm")) return;
  // npm installs a git clone's dependencies, which runs this, and then runs it again to pack the clone.
  if (env._PACOTE_NO_PREPARE_) return restoreGlobalTarget(env);

  for (const name of Object.keys(env)) if (OUTER_SETTINGS.test(name)) delete env[name];
  try {
    await withSetupLock(() => ensureDependencies([]).then(ensureBuild));
  } catch (error) {
    report(error);
    process.exitCode = 1;
  }
}

/** That first install inherits --global, so it moves the real target aside and links the clone in its place. */
function restoreGlobalTarget({ npm_config_global, npm_config_location, npm_config_global_prefix }) {
  if (npm_config_global !== "true" && npm_config_location !== "global") return;
  const modules = path.join(npm_config_global_prefix, "lib", "node_modules");
  const target = path.join(modules, MANIFEST.name);
  const isLink = fs.lstatSync(target, { throwIfNoEntry: false })?.isSymbolicLink();
  if (!isLink || fs.realpathSync(target) !== ROOT) return;
  const aside = fs.readdirSync(modules).find((name) => name.startsWith(`.${MANIFEST.name}-`));
  fs.unlinkSync(target);
  if (aside) fs.renameSync(path.join(modules, aside), target);
  else fs.mkdirSync(target);
}

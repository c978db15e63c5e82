import path from "node:path";

const SET_BY_NPM = /^(npm_.*|INIT_CWD|NODE|COLOR)$/;

/** The environment without what `npm run` added to it. */
export function callerEnv(env) {
  if (env.npm_lifecycle_event === undefined) return { ...env };
  const own = Object.fromEntries(Object.entries(env).filter(([name]) => !SET_BY_NPM.test(name)));
  // npm puts each node_modules/.bin up to the top first, and then its node-gyp.
  const folders = env.PATH.split(path.delimiter);
  const lastAdded = folders.findLastIndex((folder) => path.basename(folder) === "node-gyp-bin");
  return { ...own, PATH: folders.slice(lastAdded + 1).join(path.delimiter) };
}

/** For the installers, which need npm's settings, such as its registry, but not the silence of .npmrc. */
export function installerEnv(env) {
  const settings = Object.entries(env).filter(([name]) => /^npm_config_(?!local_prefix)/.test(name));
  return { ...callerEnv(env), ...Object.fromEntries(settings), npm_config_loglevel: "warn" };
}

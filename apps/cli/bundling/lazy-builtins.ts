import type { Plugin } from "rolldown";

/** Each of these takes memory and time to load, and most runs never call it. All export a plain object. */
const COSTLY =
  "crypto|dns/promises|fs/promises|https|os|querystring|stream/consumers|stream/promises|tls|tty|zlib";
const COSTLY_REQUIRE = new RegExp(`(?<=^let \\w+ = )require\\(("node:(?:${COSTLY})")\\);$`, "gm");
const COPY_OF_BUILTIN = /^(node_\w+) = (?:\S+\.)?__toESM\(\1(?:, 1)?\);$/gm;

/** In a CommonJS bundle, puts off loading some of Node's own modules until one of their members is used. */
export const lazyBuiltins: Plugin = {
  name: "lazy-builtins",
  renderChunk: (code) =>
    code
      .replace(COSTLY_REQUIRE, "new Proxy({}, { get: (_, name) => require($1)[name] });")
      // For a default import the bundler would copy each member, and so load the module at once.
      .replace(COPY_OF_BUILTIN, "$1 = { __proto__: $1, default: $1 };"),
};

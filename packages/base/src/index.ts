// The cockpit imports this in a browser, so `data-dir.ts`, which needs Node, is an entry of its own.

export * from "./errors.ts";
export * from "./fenced.ts";
export * from "./native.ts";
export * from "./quote.ts";
export * from "./text/address.ts";
export * from "./text/allowed-host.ts";
export * from "./text/closest.ts";
export * from "./text/decode-text.ts";
export * from "./text/host-rule.ts";
export * from "./text/json-depth.ts";
export * from "./text/parse-json.ts";
export * from "./text/plain-text.ts";
export * from "./text/repo-url.ts";
export * from "./text/store-url.ts";
export * from "./text/units.ts";
export * from "./version.ts";

import { MANIFEST } from "../lib/root.mjs";

/** Null if `version` meets the manifest's engines, a list of `^x.y.0` and `>=x.y.0`. */
export function nodeProblem(version) {
  const [major, minor] = version.split(".").map(Number);
  const isSupported = MANIFEST.engines.node.split("||").some((range) => {
    const [leastMajor, leastMinor] = range.match(/\d+/g).map(Number);
    return major === leastMajor ? minor >= leastMinor : major > leastMajor && range.includes(">=");
  });
  if (isSupported) return null;
  return `warden: needs Node ${MANIFEST.engines.node}, and this is Node ${version}
next step: install the current LTS from https://nodejs.org, then run this again`;
}

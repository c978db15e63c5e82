export type Environment = Readonly<Record<string, string | undefined>>;

/** How to reach other machines. A value that is not set is empty. */
export interface Route {
  httpProxy: string;
  httpsProxy: string;
  noProxy: string;
  /** A file of certificate authorities to trust beside Node's own. */
  caFile: string;
}

const VARIABLES = {
  httpProxy: ["http_proxy", "HTTP_PROXY"],
  httpsProxy: ["https_proxy", "HTTPS_PROXY"],
  noProxy: ["no_proxy", "NO_PROXY"],
  caFile: ["NODE_EXTRA_CA_CERTS"],
};

export const ROUTE_VARIABLES: string[] = Object.values(VARIABLES).flat();

/** Takes each variable from the first environment that has it. It gives null if Node's own `fetch` would do the same. */
export function routeOf(envs: Environment[]): Route | null {
  const find = (names: string[]): string =>
    envs.flatMap((env) => names.map((name) => env[name]?.trim())).find(Boolean) ?? "";
  const route = {
    httpProxy: withScheme(find(VARIABLES.httpProxy)),
    httpsProxy: withScheme(find(VARIABLES.httpsProxy)),
    noProxy: find(VARIABLES.noProxy),
    caFile: find(VARIABLES.caFile),
  };
  // Node read this process's own file when it started.
  const hasOtherAuthority = route.caFile !== "" && route.caFile !== process.env.NODE_EXTRA_CA_CERTS;
  return route.httpProxy || route.httpsProxy || hasOtherAuthority ? route : null;
}

/** git and curl accept a bare `host:port`. */
function withScheme(proxy: string): string {
  return proxy === "" || proxy.includes("://") ? proxy : `http://${proxy}`;
}

import { providerAuthorities } from "./authorities.ts";
import { type Environment, routeOf } from "./route.ts";

export type Fetch = typeof fetch;

/** A `fetch` for servers other than the daemon. It uses the proxy and the certificate authorities that `envs` name. */
export function outboundFetch(envs: Environment[] = [process.env]): Fetch {
  return async (input, init) => {
    const route = routeOf(envs);
    // undici is large, so only those who need it load it.
    return route ? (await import("./routed-fetch.ts")).routedFetch(route, input, init) : fetch(input, init);
  };
}

/** For a request that warden makes in a harness's place, and so with the authorities that the harness trusts. */
export function providerFetch(env: Environment): Fetch {
  return async (input, init) => {
    const route = routeOf([env]) ?? { httpProxy: "", httpsProxy: "", noProxy: "", caFile: "" };
    return (await import("./routed-fetch.ts")).routedFetch(route, input, init, providerAuthorities(env));
  };
}

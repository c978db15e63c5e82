export { AUTHORITY_VARIABLES, providerAuthorities } from "./authorities.ts";
export { type Fetch, outboundFetch, providerFetch } from "./outbound-fetch.ts";
export { ROUTE_VARIABLES, type Route, routeOf } from "./route.ts";

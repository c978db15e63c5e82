export { type Fetch, outboundFetch } from "./outbound-fetch.ts";
export { ROUTE_VARIABLES, type Route, routeOf } from "./route.ts";

export { type Fetch, outboundFetch } from "./outbound-fetch.ts";
export { ROUTE_VARIABLES } from "./route.ts";

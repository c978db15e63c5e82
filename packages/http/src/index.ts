export { type Fetch, outboundFetch } from "./outbound-fetch.ts";

import type { Lead } from "./account.ts";

/** Of two values for one variable, that of the run's own harness stands. */
export function mergeLeads(own: Lead | null, others: Lead[]): Lead {
  const leads = own ? [...others, own] : others;
  return {
    routes: leads.flatMap(({ routes }) => routes),
    env: Object.assign({}, ...leads.map(({ env }) => env)),
    args: own?.args ?? [],
    files: Object.assign({}, ...leads.map(({ files }) => files)),
    outbound: own?.outbound,
  };
}

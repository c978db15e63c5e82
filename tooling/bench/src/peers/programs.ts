/** tooling/testbed/peers.mjs installs them, and says where. */
export const PROGRAMS: Record<"pueue" | "pueued" | "pm2" | "tsp", string> = JSON.parse(
  process.env.WARDEN_BENCH_PEERS ?? "{}",
);

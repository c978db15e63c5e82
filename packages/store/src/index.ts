export { assertEmbedded, assertNotEmbedded, readBinding } from "./binding.ts";
export { StoreDamage } from "./damage.ts";
export { type EmbeddedStore, openStore } from "./open-store.ts";
export type * from "./store.ts";

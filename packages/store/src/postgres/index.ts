// Loads pg, so it is imported only where a store URL is set.
export { copyToPostgres } from "./copy.ts";
export { Database, type PostgresStore } from "./database.ts";
export { repairPostgres } from "./repair.ts";

import { startPostgres } from "@warden/test-kit/backends";
import { testConformance } from "../support/conformance.ts";
import { databaseAt } from "../support/postgres.ts";

testConformance(async () => {
  const { url } = await startPostgres();
  const { dataDir } = databaseAt(url);
  return () => databaseAt(url, dataDir.root).open();
}, 6);

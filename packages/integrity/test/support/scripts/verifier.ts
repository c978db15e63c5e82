import { verifierMain } from "../../../src/index.ts";

await verifierMain();

import { conformanceSuite } from "./suite.ts";

conformanceSuite("pi");

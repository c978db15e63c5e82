import { conformanceSuite } from "./suite.ts";

conformanceSuite("claude");

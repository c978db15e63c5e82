import { conformanceSuite } from "./suite.ts";

conformanceSuite("codex");

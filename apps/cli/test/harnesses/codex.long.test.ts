import { OPENAI_REPLY_USD } from "@warden/test-kit";
import { conformanceSuite } from "./suite.ts";

conformanceSuite("codex", OPENAI_REPLY_USD);

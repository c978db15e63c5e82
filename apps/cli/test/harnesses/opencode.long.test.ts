import { REPLY_USD } from "@warden/test-kit";
import { acpConformanceSuite } from "./acp-suite.ts";

acpConformanceSuite({
  agent: "opencode",
  replyUsd: REPLY_USD,
  write: (filePath) => ({ name: "write", input: { filePath, content: "new" } }),
});

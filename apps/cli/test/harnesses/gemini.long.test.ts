import { GEMINI_REPLY_USD } from "@warden/test-kit";
import { acpConformanceSuite } from "./acp-suite.ts";

acpConformanceSuite({
  agent: "gemini",
  replyUsd: GEMINI_REPLY_USD,
  write: (file_path) => ({ name: "write_file", input: { file_path, content: "new" } }),
});

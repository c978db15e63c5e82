import { scratchDir } from "@warden/test-kit";
import { testConformance } from "./support/conformance.ts";
import { openAt } from "./support/runs.ts";

testConformance(() => {
  const root = scratchDir();
  return () => openAt(root);
}, 2);

import { defaultClientConditions, defineConfig } from "vite";

export default defineConfig({
  // In its build for browsers, the Markdown parser decodes entities through `innerHTML`, which the policy forbids.
  resolve: { conditions: ["worker", ...defaultClientConditions] },
  build: {
    // The content security policy allows no `data:` URL.
    assetsInlineLimit: 0,
    license: { fileName: "NOTICES.md" },
    reportCompressedSize: false,
    // The libraries' "use client" is for server components, and there are none.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});

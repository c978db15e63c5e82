import { defineConfig } from "vite";

export default defineConfig({
  build: {
    // The content security policy allows no `data:` URL.
    assetsInlineLimit: 0,
    license: { fileName: "NOTICES.md" },
    reportCompressedSize: false,
    // The libraries' "use client" is for server components, and there are none.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});

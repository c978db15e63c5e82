import { startOffline } from "@warden/daemon/offline";

await startOffline(new URL("verifier.js", import.meta.url));

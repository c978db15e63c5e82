import { offlineMain } from "@warden/daemon/offline";

offlineMain({ verifier: new URL("verifier.js", import.meta.url) });

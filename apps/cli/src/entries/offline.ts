import { offlineMain } from "@warden/daemon/offline";

offlineMain(new URL("verifier.js", import.meta.url));

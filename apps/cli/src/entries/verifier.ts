import { verifierMain } from "@warden/daemon/verifier";

await verifierMain();

import { podGatewayMain } from "@warden/runner/pod-gateway";

await podGatewayMain(process.argv[2] ?? "");

import { runnerMain } from "@warden/runner";

await runnerMain(process.argv[2] ?? "");

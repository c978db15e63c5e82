import { runnerMain } from "@warden/runner";

void runnerMain(process.argv[2] ?? "");

import { runnerMain } from "../../src/main.ts";

await runnerMain(process.argv[2]);

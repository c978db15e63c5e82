import { deputyMain } from "@warden/runtimes";

await deputyMain(process.argv.slice(2));

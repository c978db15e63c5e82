import { deputyMain } from "@warden/daemon/deputy";

await deputyMain(process.argv.slice(2));

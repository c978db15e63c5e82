import { runnerMain } from "@warden/runner";

// The image's own variables, its PATH among them, are the ground that the run's are laid on.
await runnerMain(process.argv[2] ?? "", process.env);

import { allowlistSuite } from "../runtimes/allowlist.ts";
import { confinementSuite, terminalSuite } from "../runtimes/boxed.ts";
import { runtimeSuite } from "../runtimes/suite.ts";
import { onDocker } from "./docker-support.ts";

runtimeSuite("docker", onDocker);
confinementSuite("docker", onDocker);
allowlistSuite("docker", onDocker);
terminalSuite("docker", onDocker, "claude");

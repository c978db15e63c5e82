import { allowlistSuite } from "../runtimes/allowlist.ts";
import { confinementSuite, terminalSuite } from "../runtimes/boxed.ts";
import { keySuite } from "../runtimes/keys.ts";
import { runtimeSuite } from "../runtimes/suite.ts";
import { visitSuite } from "../visits/suite.ts";
import { onDocker } from "./docker-support.ts";

runtimeSuite("docker", onDocker);
visitSuite("docker", onDocker);
confinementSuite("docker", onDocker);
allowlistSuite("docker", onDocker);
keySuite("docker", onDocker);
terminalSuite("docker", onDocker, "claude");

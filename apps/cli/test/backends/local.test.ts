import { runtimeSuite } from "../runtimes/suite.ts";

runtimeSuite("local", () => ({}));

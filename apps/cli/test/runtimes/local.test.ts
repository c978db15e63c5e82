import { runtimeSuite } from "./suite.ts";

runtimeSuite("local", () => ({}));

import { defaultExclude, defineConfig } from "vitest/config";
import common, { LONG_TESTS } from "./vitest.config.ts";

export default defineConfig({ test: { ...common.test, include: LONG_TESTS, exclude: defaultExclude } });

import fs from "node:fs";

const MAX_MESSAGE = 300;

/** A vitest reporter. A file that cannot load, a failed hook and an unhandled error are one failure each. */
export default class CountReporter {
  onTestRunEnd(modules, unhandledErrors) {
    const tests = modules.flatMap((module) => [...module.children.allTests()]);
    const suites = modules.flatMap((module) => [module, ...module.children.allSuites()]);
    const count = (state) => tests.filter((test) => test.result().state === state).length;
    const failures = [
      ...tests
        .filter((test) => !["passed", "skipped"].includes(test.result().state))
        .map((test) => describe(nameOf(test), test.result().errors?.[0])),
      ...suites
        .filter((suite) => suite.errors().length > 0)
        .map((suite) => describe(nameOf(suite), suite.errors()[0])),
      ...unhandledErrors.map((error) => describe("an unhandled error", error)),
    ];
    const counts = { passed: count("passed"), skipped: count("skipped"), failures };
    fs.writeFileSync(process.env.TEST_COUNTS_FILE, JSON.stringify(counts));
  }
}

function nameOf(entity) {
  return entity.type === "module"
    ? entity.relativeModuleId
    : `${entity.module.relativeModuleId} > ${entity.fullName}`;
}

function describe(name, error) {
  const message = String(error?.message ?? "it did not end").replace(/\s+/g, " ");
  const lines = error?.stack?.match(/[\w.-]+\.tsx?:\d+/g)?.slice(0, 3) ?? [];
  return [`${name}: ${message.slice(0, MAX_MESSAGE)}`, ...lines].join(" at ");
}

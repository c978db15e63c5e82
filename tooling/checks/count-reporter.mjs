import fs from "node:fs";

/** A vitest reporter. A file that cannot load, a failed hook and an unhandled error are one failure each. */
export default class CountReporter {
  onTestRunEnd(modules, unhandledErrors) {
    const states = modules.flatMap((module) =>
      [...module.children.allTests()].map((test) => test.result().state),
    );
    const suites = modules.flatMap((module) => [module, ...module.children.allSuites()]);
    const brokenSuites = suites.filter((suite) => suite.errors().length > 0);
    const passed = states.filter((state) => state === "passed").length;
    const skipped = states.filter((state) => state === "skipped").length;
    const failed = states.length - passed - skipped + brokenSuites.length + unhandledErrors.length;
    fs.writeFileSync(process.env.TEST_COUNTS_FILE, JSON.stringify({ passed, failed, skipped }));
  }
}

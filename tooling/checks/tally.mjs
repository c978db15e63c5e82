import { report, say } from "../lib/errors.mjs";

/** The closing count of a test command. A step that failed is one failure. */
export class Tally {
  #failedSteps = [];
  #tests = { passed: 0, skipped: 0, failures: [] };

  /** Whether it went well: `action` fails by throwing, or by giving false. */
  async step(name, action) {
    say(name);
    const result = await action().catch((error) => {
      report(error);
      return false;
    });
    if (result === false) this.#failedSteps.push(name);
    return result !== false;
  }

  add({ passed, skipped, failures }) {
    this.#tests.passed += passed;
    this.#tests.skipped += skipped;
    this.#tests.failures.push(...failures);
  }

  finish() {
    const { passed, skipped, failures } = this.#tests;
    const failed = failures.length + this.#failedSteps.length;
    for (const failure of failures) console.log(`failed test: ${failure}`);
    if (this.#failedSteps.length > 0) console.log(`failed steps: ${this.#failedSteps.join(", ")}`);
    console.log(`${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ""}`);
    process.exitCode = failed === 0 ? 0 : 1;
  }
}

/** A failure that a person can act on. WardenError is TypeScript, which cannot be loaded before the build. */
export class SetupError extends Error {
  constructor(message, nextStep) {
    super(message);
    this.nextStep = nextStep;
  }
}

export function say(message) {
  console.error(`warden: ${message}`);
}

export function report(error) {
  say(error.message);
  console.error(`next step: ${error.nextStep ?? "fix that, then run this again"}`);
}

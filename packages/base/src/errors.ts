/** Each code's HTTP status and the command line's exit code. */
export const ERROR_CODES = {
  bad_input: { status: 400, exit: 2 },
  unauthorized: { status: 401, exit: 4 },
  forbidden: { status: 403, exit: 4 },
  not_found: { status: 404, exit: 2 },
  conflict: { status: 409, exit: 2 },
  merge_conflict: { status: 409, exit: 1 },
  too_large: { status: 413, exit: 2 },
  too_many: { status: 429, exit: 1 },
  internal: { status: 500, exit: 1 },
  check_failed: { status: 500, exit: 1 },
  budget_spent: { status: 503, exit: 1 },
  provider_unavailable: { status: 503, exit: 1 },
  git_failed: { status: 500, exit: 1 },
  events_damaged: { status: 500, exit: 1 },
  disk_full: { status: 503, exit: 1 },
  runtime_unavailable: { status: 503, exit: 1 },
  store_unavailable: { status: 503, exit: 1 },
  daemon_unreachable: { status: 503, exit: 3 },
  store_degraded: { status: 503, exit: 5 },
  store_format: { status: 503, exit: 2 },
  store_owned: { status: 503, exit: 6 },
  wait_timeout: { status: 503, exit: 124 },
} as const;

export type ErrorCode = keyof typeof ERROR_CODES;

export interface ErrorBody {
  error: string;
  code: ErrorCode;
  next_step: string;
  degraded?: true;
  index?: number;
}

/** An error that a person can act on: what happened, to what, and what to do next. */
export class WardenError extends Error {
  readonly code: ErrorCode;
  readonly nextStep: string;
  /** Which run of a batch is at fault, from 0. */
  readonly index: number | undefined;

  constructor(
    code: ErrorCode,
    message: string,
    nextStep: string,
    options?: ErrorOptions & { index?: number },
  ) {
    super(message, options);
    this.name = "WardenError";
    this.code = code;
    this.nextStep = nextStep;
    this.index = options?.index;
  }

  // The command line is two bundles, and each has its own copy of this class.
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: a subclass is tested in the usual way
    if (this !== WardenError) return super[Symbol.hasInstance](value);
    return value instanceof Error && value.name === "WardenError";
  }

  static fromBody(body: ErrorBody): WardenError {
    // A newer daemon may know codes that this client does not.
    const code = Object.hasOwn(ERROR_CODES, body.code) ? body.code : "internal";
    return new WardenError(code, body.error, body.next_step, { index: body.index });
  }

  toBody(): ErrorBody {
    const body: ErrorBody = {
      error: this.message,
      code: this.code,
      next_step: this.nextStep,
      index: this.index,
    };
    return this.code === "store_degraded" ? { ...body, degraded: true } : body;
  }
}

export function badInput(what: string, nextStep: string): WardenError {
  return new WardenError("bad_input", what, nextStep);
}

/** Gives any thrown value a code and a next step. */
export function toWardenError(error: unknown): WardenError {
  if (error instanceof WardenError) return error;
  const options = { cause: error };
  switch (errnoOf(error)) {
    case "ENOSPC":
    case "EDQUOT":
      return new WardenError(
        "disk_full",
        `the disk is full: ${messageOf(error)}`,
        "free some space on the disk that holds the data directory, then try again",
        options,
      );
    case "EACCES":
    case "EPERM":
    case "EROFS":
      return new WardenError(
        "forbidden",
        messageOf(error),
        "check that path's owner and permissions, or run warden as the user who owns it",
        options,
      );
    default:
      return new WardenError(
        "internal",
        messageOf(error),
        "look at daemon.log in the data directory, and report this if it happens again",
        options,
      );
  }
}

/** With no codes, any `WardenError` counts. */
export function isWardenError(error: unknown, ...codes: ErrorCode[]): error is WardenError {
  return error instanceof WardenError && (codes.length === 0 || codes.includes(error.code));
}

export function errnoOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

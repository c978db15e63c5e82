export const LIMITS = {
  bodyBytes: 8 * 1024 * 1024,
  batchRuns: 10_000,
  promptBytes: 1024 * 1024,
  commandBytes: 1024 * 1024,
  /** What Linux allows for one argument or variable. */
  argumentBytes: 128 * 1024 - 1,
  labelCharacters: 1000,
  tags: 50,
  verdicts: 20,
  verdictReasons: 20,
  pageSize: 1000,
} as const;

export const DEFAULT_GRACE_MS = 5000;

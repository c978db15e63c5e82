const KIB = 1024;
const MIB = 1024 * KIB;
const DAY_MS = 86_400_000;

/** A test holds docs/reference/operations/limits.md to these. One may be raised in a later version, and never lowered. */
export const LIMITS = {
  bodyBytes: 8 * MIB,
  headerBytes: 64 * KIB,
  headerMs: 60_000,
  requestMs: 300_000,
  connections: 5000,
  streams: 1000,
  pageSize: 1000,

  batchRuns: 10_000,
  batchDepth: 100,
  promptBytes: MIB,
  commandBytes: MIB,
  commandWords: 50_000,
  /** What Linux allows for one argument, or one variable with its name. */
  argumentBytes: 128 * KIB - 1,
  environmentBytes: MIB,
  variables: 10_000,
  pathBytes: 4 * KIB,
  labelCharacters: 1000,
  handleCharacters: 100,
  tags: 50,
  listItems: 1000,
  attachments: 20,
  attachmentBytes: 20 * MIB,
  /** All the different files of one request are held in memory together. */
  requestAttachmentBytes: 200 * MIB,
  /** In base64 this stays below the 5 MB that a provider takes for one image. */
  imageBytes: 3 * MIB,
  durationMs: 3650 * DAY_MS,
  /** This is less than the longest delay that one of Node's timers can hold. */
  deadlineMs: 24 * DAY_MS,

  verdicts: 20,
  verdictReasons: 20,
  reasonCharacters: 2000,
  reasonEvents: 50,

  configBytes: MIB,
  mcpMessageBytes: 10 * MIB,
  loginLinkMs: DAY_MS,
  sessions: 100,

  /**
   * This is more than any picture that a tool returns, and low enough that output with no newline cannot exhaust
   * memory.
   */
  harnessLineCharacters: 32 * MIB,
  eventTextCharacters: 16_000,
  eventCharacters: 48_000,
  questionCharacters: 8000,
  wholeQuestionCharacters: 2_000_000,
  planCharacters: 100_000,
  summaryCharacters: 4000,
  checkOutputCharacters: 8000,
  jsonPatchBytes: 16 * MIB,
  /** These two limit the ignored files that are kept with one run. */
  keptBytes: 100 * MIB,
  keptFiles: 10_000,
  portsOfRun: 10,
  /** This is less than the largest reply that agents' clients accept from a tool. */
  mcpReplyBytes: 40_000,
  mcpPageBytes: 20_000,
  mcpWaitMs: DAY_MS,
} as const;

export const DEFAULT_GRACE_MS = 5000;
export const DEFAULT_FIX_ROUNDS = 2;

import * as z from "zod";

/** In rising order. A store whose findings are all `info` is healthy. */
export const Severity = z.enum(["info", "repairable-index", "data-corruption", "conflict"]);
export type Severity = z.infer<typeof Severity>;

export const Finding = z.object({
  severity: Severity,
  code: z.string(),
  /** Null where it concerns the store as a whole. */
  collection: z.string().nullable(),
  /** Relative to the data directory. In Postgres, the table. */
  file: z.string().nullable(),
  offset: z.int().nullable(),
  ids: z.array(z.string()),
  message: z.string(),
});
export type Finding = z.infer<typeof Finding>;

export const VerifyReport = z.object({
  healthy: z.boolean(),
  /** Null where there is no finding. */
  worst_severity: Severity.nullable(),
  findings: z.array(Finding),
});
export type VerifyReport = z.infer<typeof VerifyReport>;

export const Conflict = z.object({
  collection: z.string(),
  /** A record's id, or `unique:TERM` where several records hold one unique term. */
  id: z.string(),
  versions: z.array(
    z.object({
      version: z.string(),
      writer: z.string(),
      record: z.string(),
      rev: z.int(),
      deleted: z.boolean(),
    }),
  ),
});
export type Conflict = z.infer<typeof Conflict>;

export const RepairReport = z.object({
  /** Whether the store is healthy now. */
  healthy: z.boolean(),
  backup_dir: z.string().nullable(),
  resumed: z.boolean(),
  blocked: z.int(),
  conflicts: z.array(Conflict),
  recovered: z.array(z.string()),
  lost: z.array(z.string()),
  /** Closed runs that were kept, though a destroyed line may have been a later revision of one of them. */
  unconfirmed: z.array(z.string()),
  collections: z.array(z.object({ name: z.string(), status: z.enum(["unchanged", "repaired", "blocked"]) })),
  /** Whether store.json was written afresh. */
  rewrote_manifest: z.boolean(),
  /** What is still wrong. */
  findings: z.array(Finding),
});
export type RepairReport = z.infer<typeof RepairReport>;

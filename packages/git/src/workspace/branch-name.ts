const MAX_SLUG_LENGTH = 40;

/** A valid branch for a run with any name. The generated `id` makes it unique. */
export function branchNameFor(id: string, name: string | null): string {
  const slug = (name ?? "")
    .normalize("NFKD")
    .replace(/\p{Mark}/gu, "")
    .toLowerCase()
    .replace(/[^a-z0-9_]+/g, "-")
    .slice(0, MAX_SLUG_LENGTH)
    .replace(/^-|-$/g, "");
  return slug === "" ? `warden/${id}` : `warden/${slug}-${id}`;
}

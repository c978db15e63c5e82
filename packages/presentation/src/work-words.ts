import { countOf } from "@warden/base";
import type { Run } from "@warden/protocol";

/** What a run made that is not on its branch, and where to look. Null if there is nothing. */
export function describeKept({ id, git }: Pick<Run, "id" | "git">): string | null {
  const { refs = 0, files = 0, dropped = 0 } = git?.kept ?? {};
  const ignored = [
    files > 0 && `${countOf(files, "ignored file")} kept`,
    dropped > 0 && `${dropped} ${files > 0 ? "" : "ignored "}${dropped === 1 ? "path" : "paths"} dropped`,
  ].filter(Boolean);
  const parts = [
    refs > 0 && `${countOf(refs, "ref")} kept aside under refs/warden/kept/${id}/`,
    ignored.length > 0 && `${ignored.join(" and ")}: \`warden files ${id}\``,
  ];
  return parts.filter(Boolean).join("; ") || null;
}

/** For a run whose diff is empty. It may still have made something. */
export function describeNoChange(run: Pick<Run, "id" | "git">): string {
  const kept = describeKept(run);
  return kept === null ? "it changed no file" : `it changed no file on its branch; ${kept}`;
}

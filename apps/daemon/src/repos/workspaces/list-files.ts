import { abridge } from "@warden/base";

const FILES_NAMED = 20;

/** For a message. */
export function listFiles(files: string[]): string {
  const more = files.length > FILES_NAMED ? `, and ${files.length - FILES_NAMED} more` : "";
  return (
    files
      .slice(0, FILES_NAMED)
      .map((file) => abridge(file, 300))
      .join(", ") + more
  );
}

import fs from "node:fs";
import path from "node:path";
import type { Box } from "@warden/run-folder";

/** Where the runner finds a file that the harness names. Null if it is not there, or only a link leads out to it. */
export function locate(box: Box | undefined, named: string): string | null {
  const file = path.resolve("/", named);
  if (!box) return fs.existsSync(file) ? file : null;
  const bind = box.moved.find(({ target }) => file.startsWith(`${target}/`));
  if (!bind) return null;
  try {
    const onHost = path.join(fs.realpathSync(bind.source), file.slice(bind.target.length));
    return fs.realpathSync(onHost) === onHost ? onHost : null;
  } catch {
    return null;
  }
}

/** The text with each path of the host's as the work sees it. */
export function asSeenInside(box: Box | undefined, text: string): string {
  return (box?.moved ?? []).reduce((moved, { source, target }) => moved.replaceAll(source, target), text);
}

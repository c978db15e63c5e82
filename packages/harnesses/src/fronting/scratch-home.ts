import path from "node:path";
import { withScratch, writePrivately } from "@warden/files";

/** Lets `ask` start a harness on the host with a home that has only these files. */
export function withScratchHome<Answer>(
  files: Record<string, string>,
  ask: (home: string) => Promise<Answer>,
): Promise<Answer> {
  return withScratch("home", async (home) => {
    await writeHome(home, files);
    return ask(home);
  });
}

export async function writeHome(home: string, files: Record<string, string>): Promise<void> {
  for (const [name, content] of Object.entries(files)) await writePrivately(path.join(home, name), content);
}

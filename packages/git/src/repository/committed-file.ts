import { type Git, run } from "../command/git.ts";

/** A file's bytes at a commit, or null if that has no such file. Of a larger one it gives only `maxBytes`. */
export async function readCommittedFile(
  git: Git,
  commit: string,
  file: string,
  maxBytes: number,
): Promise<Buffer | null> {
  let output = Buffer.alloc(0);
  const onOutput = (chunk: Buffer): void => {
    if (output.length <= 2 * maxBytes) output = Buffer.concat([output, chunk]);
  };
  await run({ ...git, onOutput }, ["cat-file", "--batch", "--follow-symlinks"], `${commit}:${file}\n`);
  const [header, size] = /^\w+ blob (\d+)\n/.exec(output.toString("latin1", 0, 200)) ?? [];
  return header ? output.subarray(header.length, header.length + Math.min(Number(size), maxBytes)) : null;
}

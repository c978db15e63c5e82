import { type Git, lines, run } from "../command/git.ts";
import { rangeOf } from "../repository/commits.ts";

export interface NewObject {
  id: string;
  type: string;
  size: number;
  /** One of the paths that it has. Empty for a commit. */
  path: string;
}

/** The commits, trees and files that `head` has and `known` lack. */
export async function listNewObjects(git: Git, head: string, known: string[]): Promise<NewObject[]> {
  const listing = ["rev-list", "--objects", "--ignore-missing", "--missing=allow-promisor", "--stdin"];
  const entries = await run(git, listing, rangeOf([head], known));
  if (entries === "") return [];
  const format = "--batch-check=%(objectname) %(objecttype) %(objectsize) %(rest)";
  return (await lines(git, ["cat-file", format], [entries])).map((entry) => {
    const [id = "", type = "", size, ...rest] = entry.split(" ");
    return { id, type, size: Number(size), path: rest.join(" ") };
  });
}

/** Gives `read` the content of each object, in pieces. */
export async function readObjects(
  git: Git,
  objects: NewObject[],
  read: (object: NewObject, piece: Buffer) => void,
): Promise<void> {
  // With an empty format, each content stands between two newlines.
  let [index, offset] = [0, 0];
  const onOutput = (chunk: Buffer): void => {
    let rest = chunk;
    for (let object = objects[index]; object && rest.length > 0; object = objects[index]) {
      const taken = rest.subarray(0, object.size + 2 - offset);
      read(object, taken.subarray(offset === 0 ? 1 : 0, object.size + 1 - offset));
      rest = rest.subarray(taken.length);
      offset += taken.length;
      if (offset === object.size + 2) [index, offset] = [index + 1, 0];
    }
  };
  if (objects.length > 0)
    await lines(
      { ...git, onOutput },
      ["cat-file", "--batch="],
      objects.map(({ id }) => id),
    );
}

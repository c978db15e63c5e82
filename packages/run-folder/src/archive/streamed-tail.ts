const NEWLINE = 10;

/** Where the last `count` lines begin, in bytes that can only be read forwards. It keeps two numbers for each chunk. */
export async function streamedTailOffset(
  read: (start: number) => AsyncIterable<Buffer>,
  count: number,
): Promise<number> {
  const marks: { offset: number; newlines: number }[] = [];
  let size = 0;
  let newlines = 0;
  let isLineOpen = false;
  for await (const chunk of read(0)) {
    marks.push({ offset: size, newlines });
    for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) newlines++;
    size += chunk.length;
    isLineOpen = chunk.at(-1) !== NEWLINE;
  }
  if (count === 0) return size;

  const skipped = newlines + Number(isLineOpen) - count;
  const mark = marks.findLast((each) => each.newlines < skipped);
  if (!mark) return 0;
  for await (const chunk of read(mark.offset)) {
    for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1))
      if (++mark.newlines === skipped) return mark.offset + at + 1;
    mark.offset += chunk.length;
  }
  return size;
}

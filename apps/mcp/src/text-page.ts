export interface TextPage {
  text: string;
  /** How many bytes of the stream it covers. */
  length: number;
  more: boolean;
}

/** Up to `maxBytes` of a stream, after the first `skip`. A character is never split between two pages. */
export async function readPage(
  stream: AsyncIterable<Uint8Array>,
  skip: number,
  maxBytes: number,
): Promise<TextPage> {
  const chunks: Uint8Array[] = [];
  let position = 0;
  for await (const chunk of stream) {
    if (position + chunk.length > skip) chunks.push(chunk.subarray(Math.max(0, skip - position)));
    position += chunk.length;
    if (position > skip + maxBytes) break;
  }
  const bytes = Buffer.concat(chunks);
  let length = Math.min(bytes.length, maxBytes);
  // Control characters and invalid bytes grow in JSON.
  while (Buffer.byteLength(JSON.stringify(bytes.toString("utf8", 0, length))) > 1.5 * maxBytes + 100)
    length >>= 1;
  for (let stepped = 0; stepped < 3 && continuesCharacter(bytes[length]); stepped++) length -= 1;
  return { text: bytes.toString("utf8", 0, length), length, more: length < bytes.length };
}

function continuesCharacter(byte: number | undefined): boolean {
  return byte !== undefined && byte >> 6 === 0b10;
}

/** A part of the output that a browser can lay out quickly. Only the last one is ever replaced. */
export interface Block {
  number: number;
  text: string;
}

const BLOCK_LINES = 100;
const BLOCK_CHARACTERS = 8000;
const KEPT_BLOCKS = 64;
const NEW_BLOCKS_AT_ONCE = 3;

/** The end of a run's output, in blocks, so that drawing it costs as much as what was added and no more. */
export class TextTail {
  readonly #decoder = new TextDecoder();
  #blocks: Block[] = [{ number: 0, text: "" }];

  get isCut(): boolean {
    return this.#blocks[0]?.number !== 0;
  }

  add(chunk: Uint8Array): void {
    let { number, text } = this.#blocks.pop() as Block;
    text += this.#decoder.decode(chunk, { stream: true });
    for (let end = endOfBlock(text); end !== null; end = endOfBlock(text)) {
      this.#blocks.push({ number: number++, text: text.slice(0, end) });
      text = text.slice(end);
    }
    this.#blocks = [...this.#blocks, { number, text }].slice(-KEPT_BLOCKS);
  }

  /** What to draw after `shown`: the newest blocks, of which only a few may be new. Null if it is up to date. */
  after(shown: Block[]): Block[] | null {
    const unseen = this.#blocks.filter((block) => !shown.includes(block));
    if (unseen.length === 0) return null;
    const leftOut = unseen.at(-NEW_BLOCKS_AT_ONCE - 1);
    return this.#blocks.filter(({ number }) => !leftOut || number > leftOut.number);
  }
}

/** Null while the text fits in one block. A block ends with a line if it can, so that no escape sequence is split. */
function endOfBlock(text: string): number | null {
  const start = text.slice(0, BLOCK_CHARACTERS + 1);
  const ends = [...start.matchAll(/\n|\r(?=[^\r\n])/g)].map(({ 0: ending, index }) => index + ending.length);
  if (ends.length >= BLOCK_LINES) return ends[BLOCK_LINES - 1] as number;
  if (text.length <= BLOCK_CHARACTERS) return null;
  const splitsCharacter = /[\udc00-\udfff]$/.test(start);
  return ends.at(-1) ?? BLOCK_CHARACTERS - Number(splitsCharacter);
}

import { Scanner, type Style } from "./scanner.ts";
import type { Secret } from "./secret.ts";

/** Takes bytes in chunks. It holds back only an end that may be the start of a secret. */
export interface RedactingStream {
  write(chunk: Buffer | string): Buffer;
  /** Gives what was held back. */
  end(): Buffer;
}

/** Replaces each secret in the text with `[redacted]`. For many texts, keep a `Redactor`. */
export function redact(text: string, secrets: Secret[]): string {
  return new Redactor(secrets).text(text);
}

/** Takes secrets out of text, data and streams, also where JSON or a URL has escaped them. */
export class Redactor {
  readonly #spellings: string[] = [];
  /** The same in Latin-1, which has one character for each byte, so that bytes that are not UTF-8 pass a stream unchanged. */
  readonly #asBytes: string[] = [];
  readonly #findMore: (() => Secret[]) | undefined;
  #hasJustLooked = false;

  /** `findMore` gives the secrets that have come to be since it was last called. */
  constructor(secrets: Secret[], findMore?: () => Secret[]) {
    this.#findMore = findMore;
    this.#add(secrets);
  }

  /** Every way in which a secret may be written. */
  get spellings(): string[] {
    this.#lookForMore();
    return this.#spellings;
  }

  /** No secret takes more bytes than this. */
  get longest(): number {
    return this.spellings.reduce((most, spelling) => Math.max(most, Buffer.byteLength(spelling)), 0);
  }

  text(text: string): string {
    return new Scanner(this.spellings).end(text);
  }

  /** Copies JSON data, with each of its strings redacted. */
  data<Value>(data: Value): Value {
    if (this.spellings.length === 0 || data === undefined) return data;
    return JSON.parse(JSON.stringify(data), (_key, value: unknown) =>
      typeof value === "string" ? this.text(value) : value,
    );
  }

  stream(style: Style = "mark"): RedactingStream {
    const scanner = new Scanner(this.#asBytes, style);
    return {
      write: (chunk) => {
        this.#lookForMore();
        return Buffer.from(scanner.write(Buffer.from(chunk).toString("latin1")), "latin1");
      },
      end: () => Buffer.from(scanner.end(), "latin1"),
    };
  }

  async *chunks(source: AsyncIterable<Buffer | string>): AsyncGenerator<Buffer> {
    const stream = this.stream();
    for await (const chunk of source) yield stream.write(chunk);
    yield stream.end();
  }

  /** One look serves all the text that has arrived together, since a secret in that text was there before the look. */
  #lookForMore(): void {
    if (!this.#findMore || this.#hasJustLooked) return;
    this.#hasJustLooked = true;
    queueMicrotask(() => {
      this.#hasJustLooked = false;
    });
    this.#add(this.#findMore());
  }

  #add(secrets: Secret[]): void {
    const added = new Set(secrets.flatMap(({ value }) => spellingsOf(value)).filter(Boolean));
    for (const known of this.#spellings) added.delete(known);
    for (const spelling of added) {
      this.#spellings.push(spelling);
      this.#asBytes.push(Buffer.from(spelling).toString("latin1"));
    }
  }
}

function spellingsOf(value: string): string[] {
  const json = inJson(value);
  // Python escapes all that is not ASCII, Go escapes what is special in HTML, and PHP escapes the slash.
  const once = [
    json,
    json.replace(/[\u0080-\uffff]/g, unicodeEscape),
    json.replace(/[<>&]/g, unicodeEscape),
    json.replaceAll("/", "\\/"),
  ];
  // A tool that prints JSON is quoted in the harness's own. The buffer mends a lone surrogate, which no URL can hold.
  return [value, ...once, ...once.map(inJson), encodeURIComponent(Buffer.from(value).toString())];
}

function inJson(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

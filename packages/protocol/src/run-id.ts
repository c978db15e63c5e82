// Crockford's alphabet has no letters that can be misread.
const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";
const LENGTH = 10;
const BITS_PER_LETTER = 5n;

/** A run's id spells out a number of this many bits. */
export const RUN_ID_BITS = BigInt(LENGTH) * BITS_PER_LETTER;

export function isRunId(text: string): boolean {
  return text.length === LENGTH && [...text].every((letter) => ALPHABET.includes(letter));
}

export function runIdOf(number: bigint): string {
  const digits = BigInt.asUintN(Number(RUN_ID_BITS), number).toString(32).padStart(LENGTH, "0");
  return [...digits].map((digit) => ALPHABET[Number.parseInt(digit, 32)]).join("");
}

export function numberOfRunId(id: string): bigint {
  return [...id].reduce(
    (number, letter) => (number << BITS_PER_LETTER) | BigInt(ALPHABET.indexOf(letter)),
    0n,
  );
}

type Step = [code: number, ifTrue: number, ifFalse: number, value: number];

const [LOAD, IF_EQUAL, RETURN] = [0x20, 0x15, 0x06];
const [NUMBER, SECOND_ARGUMENT] = [0, 24];
const [ALLOW, EPERM] = [0x7fff0000, 0x00050001];
const [TIOCSTI, TIOCLINUX] = [0x5412, 0x541c];

/** The number of ioctl in each calling convention that a process of that machine can use. */
const IOCTL: Partial<Record<NodeJS.Architecture, number[]>> = {
  x64: [16, 54, 0x40000202],
  ia32: [16, 54, 0x40000202],
  arm64: [29, 54],
  arm: [29, 54],
  riscv64: [29],
};

/** A seccomp filter that keeps a process from typing into its terminal, which it shares with the runner's script. */
export function noTypingFilter(): Buffer {
  const numbers = IOCTL[process.arch];
  if (!numbers)
    throw new Error(`bwrap cannot give a terminal safely on ${process.arch}; use --runtime docker`);
  const steps: Step[] = [
    // The kernel reads only the low half of the request, and so does this.
    [LOAD, 0, 0, SECOND_ARGUMENT],
    [IF_EQUAL, 1, 0, TIOCSTI],
    [IF_EQUAL, 0, numbers.length + 1, TIOCLINUX],
    [LOAD, 0, 0, NUMBER],
    ...numbers.map((number, index): Step => [IF_EQUAL, numbers.length - index, 0, number]),
    [RETURN, 0, 0, ALLOW],
    [RETURN, 0, 0, EPERM],
  ];
  const filter = Buffer.alloc(8 * steps.length);
  for (const [index, [code, ifTrue, ifFalse, value]] of steps.entries()) {
    filter.set([code, 0, ifTrue, ifFalse], 8 * index);
    filter.writeUInt32LE(value, 8 * index + 4);
  }
  return filter;
}

import path from "node:path";

/** Leaves out what dockerode needs only for ssh and for building images. */
export function unusedPackages(): Record<string, string> {
  const names = ["ssh2", "@grpc/grpc-js", "@grpc/proto-loader", "protobufjs"];
  return Object.fromEntries(names.map((name) => [name, path.resolve("src/entries/unused.ts")]));
}

import { type Address, badInput, errnoOf, formatAddress, messageOf, type WardenError } from "@warden/base";

export function cannotListen(address: Address, error: unknown): WardenError {
  const problem = errnoOf(error) === "EADDRINUSE" ? "that port is in use" : messageOf(error);
  return badInput(
    `cannot listen on ${formatAddress(address)}: ${problem}`,
    "choose another address with --addr, WARDEN_ADDR or `addr` in config.yaml; 127.0.0.1:0 picks a free port",
  );
}

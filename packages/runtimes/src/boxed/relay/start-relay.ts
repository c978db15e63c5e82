import { shellQuote } from "@warden/processes";
import type { Relay } from "@warden/run-folder";

/** The work's own settings for Node, the loader and OpenSSL must not reach the relay. */
const CLEAN =
  "unset NODE_OPTIONS NODE_EXTRA_CA_CERTS NODE_USE_ENV_PROXY NODE_V8_COVERAGE LD_PRELOAD; export OPENSSL_CONF=/dev/null";
const FAILED = `{ echo "warden: the relay to the gateway did not start. $warden_said" >&2; exit 126; }`;

/** Shell commands that run the relay until it has handed its sockets to the runner over `channel`, and then close that. */
export function handOverSockets({ argv }: Relay, channel: number): string {
  const start = `${CLEAN}; NODE_CHANNEL_FD=${channel} exec ${argv.map(shellQuote).join(" ")} </dev/null 2>&1`;
  return `warden_said=$(${start}) || ${FAILED}; exec ${channel}>&-`;
}

/** Shell commands that leave the relay running, once it listens. */
export function leaveRelayRunning({ argv }: Relay): string {
  const start = `${CLEAN}; ${argv.map(shellQuote).join(" ")} </dev/null 2>&1 &`;
  return `warden_said=$(${start}); case $warden_said in *ready) ;; *) ${FAILED};; esac`;
}

/** The command that runs `argv` beside an inlet, which connects to the socket of that name in the gateway's folder. */
export function besideInlet(relay: Relay, socket: string, argv: string[]): string[] {
  const inlet = [...relay.argv, socket].map(shellQuote).join(" ");
  return ["/bin/sh", "-c", `(${CLEAN}; ${inlet} </dev/null >/dev/null 2>&1 &); exec "$@"`, "sh", ...argv];
}

export { handOverSockets } from "./boxed/relay/start-relay.ts";
export { throughShell } from "./boxed/through-shell.ts";
export { bwrapOptions, innermost, SHIELDED_SIGNALS } from "./bwrap/command.ts";
export { noTypingFilter } from "./bwrap/seccomp.ts";
export { type ContainerOrder, NO_PROGRAM_FILE } from "./docker/container-spec.ts";
export { Engine } from "./docker/engine.ts";
export { type ContainerEnd, standIn } from "./docker/stand-in.ts";
export { type GatewayCount, parseCount } from "./kubernetes/gateway/count.ts";
export { GATEWAY_ADDRESS, POD } from "./kubernetes/pod/layout.ts";

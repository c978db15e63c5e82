import type { RouteName } from "@warden/protocol";
import type { NamedTokens } from "../../access/named-tokens.ts";
import type { Handlers } from "../handler.ts";
import { accessHandlers } from "./access.ts";
import { archiveHandlers } from "./archive.ts";
import { controlHandlers } from "./controls.ts";
import { deliveryHandlers } from "./delivery.ts";
import { dispatchHandlers } from "./dispatch.ts";
import { metricsHandlers } from "./metrics.ts";
import { projectHandlers } from "./projects.ts";
import { readHandlers } from "./reads.ts";
import { scheduleHandlers } from "./schedules.ts";
import { spendHandlers } from "./spend.ts";
import { type StatusParts, statusHandlers } from "./status.ts";
import { terminalHandlers } from "./terminal.ts";

/** The handler of every route but those of the cockpit's login. */
export function apiHandlers(
  parts: StatusParts & { tokens: NamedTokens },
): Handlers<Exclude<RouteName, "addLoginLink" | "logOut">> {
  const { host, keeper, health, tokens } = parts;
  return {
    ...statusHandlers(parts),
    ...accessHandlers(tokens),
    ...dispatchHandlers(keeper),
    ...projectHandlers(keeper),
    ...scheduleHandlers(keeper),
    ...spendHandlers(keeper),
    ...readHandlers(keeper),
    ...archiveHandlers(keeper),
    ...metricsHandlers({ host, keeper, health }),
    ...controlHandlers(keeper),
    ...terminalHandlers(host, keeper),
    ...deliveryHandlers(keeper),
  };
}

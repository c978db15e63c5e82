import type { Metrics } from "../../ops/monitoring/metrics.ts";
import type { Handlers } from "../http/handler.ts";

/** A daemon that is never scraped never loads the library. */
export function metricsHandlers(...sources: ConstructorParameters<typeof Metrics>): Handlers<"metrics"> {
  let loading: Promise<Metrics> | undefined;
  return {
    async metrics() {
      loading ??= import("../../ops/monitoring/metrics.ts").then((loaded) => new loaded.Metrics(...sources));
      return (await loading).scrape();
    },
  };
}

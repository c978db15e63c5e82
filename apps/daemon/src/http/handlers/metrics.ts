import type { Metrics } from "../../monitoring/metrics.ts";
import type { Handlers } from "../handler.ts";

/** A daemon that is never scraped never loads the library. */
export function metricsHandlers(...parts: ConstructorParameters<typeof Metrics>): Handlers<"metrics"> {
  let loading: Promise<Metrics> | undefined;
  return {
    async metrics() {
      loading ??= import("../../monitoring/metrics.ts").then((loaded) => new loaded.Metrics(...parts));
      return (await loading).scrape();
    },
  };
}

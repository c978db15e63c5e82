import type { CoreKeeper } from "../../core/keeper.ts";
import type { Handlers } from "../handler.ts";

export function archiveHandlers(keeper: CoreKeeper): Handlers<"archive"> {
  return { archive: ({ body }) => keeper.core.archivist.run(body.as_of) };
}

import type { Archivist } from "../../ops/archive/archivist.ts";
import type { StoreGate } from "../../runs/store/store-gate.ts";
import type { Handlers } from "../http/handler.ts";

export function archiveHandlers(gate: StoreGate<{ archivist: Archivist }>): Handlers<"archive"> {
  return { archive: ({ body }) => gate.services.archivist.run(body.as_of) };
}

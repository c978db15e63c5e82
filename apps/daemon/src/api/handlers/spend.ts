import type { StoreGate } from "../../runs/store/store-gate.ts";
import type { Budgets } from "../../spend/budgets.ts";
import type { Ledger } from "../../spend/ledger.ts";
import { spendReport } from "../../spend/report.ts";
import type { Handlers } from "../http/handler.ts";

export function spendHandlers(gate: StoreGate<{ ledger: Ledger; budgets: Budgets }>): Handlers<"spend"> {
  return {
    spend: ({ query }) => spendReport(gate.services.ledger.shares(), gate.services.budgets.all(), query),
  };
}

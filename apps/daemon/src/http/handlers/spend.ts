import type { CoreKeeper } from "../../core/keeper.ts";
import { spendReport } from "../../spend/report.ts";
import type { Handlers } from "../handler.ts";

export function spendHandlers(keeper: CoreKeeper): Handlers<"spend"> {
  return { spend: ({ query }) => spendReport(keeper.core.ledger.shares(), keeper.core.budgets.all(), query) };
}

import type { StoreGate } from "../../runs/store/store-gate.ts";
import type { Budgets } from "../../spend/budgets.ts";
import type { Ledger } from "../../spend/ledger.ts";
import { spendReport } from "../../spend/report.ts";
import type { AgentUsage } from "../../spend/usage/agent-usage.ts";
import type { Handlers } from "../http/handler.ts";

export function spendHandlers(
  gate: StoreGate<{ ledger: Ledger; budgets: Budgets; usage: AgentUsage }>,
): Handlers<"spend"> {
  return {
    spend({ query }) {
      const { ledger, budgets, usage } = gate.services;
      const limits = { budgets: budgets.all(), windows: usage.windows(), usage_limits: usage.limits() };
      return spendReport(ledger.shares(), limits, query);
    },
  };
}

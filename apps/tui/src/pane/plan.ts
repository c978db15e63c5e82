import { abridge, plainLine } from "@warden/base";
import { glyphOf, type Plan, type PlanStep, statusOf, styleOf } from "@warden/presentation";
import type { Run } from "@warden/protocol";
import { isOf, type Row } from "../model/rows.ts";
import { span } from "../text/line.ts";
import { fit, widthOf } from "../text/measure.ts";
import type { Paragraph } from "../text/paragraph.ts";

const DEEPEST_INDENT = 5;
const WIDEST_NAME = 28;

/** One line for each step, indented past those that it comes after. */
export function planParagraphs(plan: Plan, selected: Row): Paragraph[] {
  const steps = asTree(plan.steps);
  const runs = new Map(steps.map(({ run }) => [run.id, run]));
  const nameOf = ({ id, name }: Run): string => abridge(plainLine(name ?? id), WIDEST_NAME);
  const labels = steps.map(
    ({ run, depth }) =>
      `${depth > 0 ? `${"  ".repeat(Math.min(depth, DEEPEST_INDENT) - 1)}└ ` : ""}${nameOf(run)}`,
  );
  const states = steps.map(
    ({ run }) => `${glyphOf(run)} ${run.waiting_for === "dependency" ? "waiting" : statusOf(run)}`,
  );
  const widest = (texts: string[]): number => Math.max(...texts.map(widthOf)) + 2;
  const [labelWidth, stateWidth] = [widest(labels), widest(states)];
  return steps.map(({ run, after }, index) => {
    const before = after
      .flatMap((id) => runs.get(id) ?? [])
      .map((each) => `${glyphOf(each)} ${nameOf(each)}`);
    const isSelected = isOf(selected, run);
    return {
      lead: [
        span(isSelected ? "› " : "  ", "cyan", "bold"),
        span(fit(labels[index] ?? "", labelWidth), isSelected && "bold"),
        span(fit(states[index] ?? "", stateWidth), styleOf(run)),
      ],
      text: before.length > 0 ? `after ${before.join(", ")}` : "waits for no other",
      style: before.length > 0 ? undefined : "dim",
    };
  });
}

/** Puts each step under the deepest of those that it waits on, so that its indentation points to a real wait. */
function asTree(steps: PlanStep[]): PlanStep[] {
  const depths = new Map(steps.map(({ run, depth }) => [run.id, depth]));
  const under = new Map<string | undefined, PlanStep[]>();
  for (const step of steps) {
    const parent = step.after.findLast((id) => depths.get(id) === step.depth - 1);
    if (!under.get(parent)?.push(step)) under.set(parent, [step]);
  }
  const ordered: PlanStep[] = [];
  const pending = under.get(undefined)?.toReversed() ?? [];
  for (let step = pending.pop(); step; step = pending.pop()) {
    ordered.push(step);
    pending.push(...(under.get(step.run.id)?.toReversed() ?? []));
  }
  return ordered;
}

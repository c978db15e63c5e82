import { bannerOf, stalenessOf } from "@warden/client";
import { describeUsage, questionText } from "@warden/presentation";
import type { Question } from "@warden/protocol";
import { type Line, span } from "../text/line.ts";
import { type Paragraph, rowsOf, windowOn } from "../text/paragraph.ts";
import { formLines } from "../views/form-lines.ts";
import { entriesOf } from "../views/list-entries.ts";
import type { Size, State } from "./state.ts";

export interface Layout {
  banner: Line[];
  /** A notice, a confirmation or a form, just above the footer. */
  prompt: Line[];
  body: Size;
  isSideBySide: boolean;
  list: Size;
  pane: Size;
}

export const SMALLEST: Size = { columns: 40, rows: 12 };
const SIDE_BY_SIDE_FROM = 140;
const PANE_HEAD_ROWS = 2;

/** Shares the screen out. Keys use it too, to know what the operator can see. */
export function layoutOf(state: State): Layout {
  const { columns, rows } = state.size;
  const banner = [...bannerLines(state), ...usageLines(state)].slice(0, Math.floor(rows / 4));
  const prompt = promptLines(state, rows - 2 - banner.length);
  const body = { columns, rows: Math.max(0, rows - 2 - banner.length - prompt.length) };
  const common = { banner, prompt, body, isSideBySide: false };
  const none = { columns: 0, rows: 0 };
  if (state.rows.length === 0) return { ...common, list: body, pane: none };
  if (state.isZoomed) return { ...common, list: none, pane: body };
  if (columns >= SIDE_BY_SIDE_FROM) {
    const left = Math.min(110, Math.floor(columns * 0.52));
    return {
      ...common,
      isSideBySide: true,
      list: { ...body, columns: left },
      pane: { ...body, columns: columns - left - 1 },
    };
  }
  const top = Math.min(body.rows, entriesOf(state).length + 1, Math.floor((rows - banner.length) * 0.42));
  return { ...common, list: { columns, rows: top }, pane: { columns, rows: body.rows - top } };
}

export function isTooSmall({ columns, rows }: Size): boolean {
  return columns < SMALLEST.columns || rows < SMALLEST.rows;
}

const questions = new WeakMap<Question, Paragraph[]>();

/** One for each line, and the same ones each time, so that only what is in view of a long question is wrapped, and only once. */
export function questionParagraphs(question: Question): Paragraph[] {
  const paragraphs =
    questions.get(question) ??
    questionText(question)
      .split("\n")
      .map((text, index): Paragraph => ({ lead: [span(index === 0 ? "? " : "  ", "yellow", "bold")], text }));
  questions.set(question, paragraphs);
  return paragraphs;
}

/** As much of the question as the pane has room for. */
export function questionIn(pane: Size, question: Question): { lines: Line[]; hasMore: boolean } {
  const height = Math.max(0, Math.min(Math.max(8, pane.rows >> 1), pane.rows - PANE_HEAD_ROWS - 3));
  const window = { width: pane.columns - 2, height, anchor: "start", scroll: 0 } as const;
  const { lines, hasMore } = windowOn(questionParagraphs(question), window);
  return { lines, hasMore: hasMore || question.abridged === true };
}

function bannerLines(state: State): Line[] {
  const { live, size } = state;
  const banner = bannerOf(live);
  if (!live.problem && state.liveChanges.error) {
    const { message, nextStep } = state.liveChanges.error;
    const text = `the changes cannot be brought up to date: ${message}\nnext step: ${nextStep}`;
    return rowsOf({ lead: [span("▌", "red")], text, style: "red" }, size.columns);
  }
  if (!banner) return [];
  const { text, tone, detail, nextStep } = banner;
  const age = stalenessOf(live);
  const rows = (words: string | null, style?: Paragraph["style"], most = 1): Line[] => {
    if (words === null) return [];
    const paragraph = { lead: [span("▌", tone)], text: words, style };
    return most === 1
      ? [[...paragraph.lead, span(words, style)]]
      : rowsOf(paragraph, size.columns).slice(0, most);
  };
  // With no fleet to show, the list's place tells the rest in full.
  if (!live.fleet) return rows(text, tone);
  return [
    ...rows(text, tone, 2),
    ...rows(age && `showing the ${age}`, "yellow"),
    ...rows(detail, "dim"),
    ...rows(nextStep && `next step: ${nextStep}`, "dim"),
  ];
}

function usageLines({ live, size }: State): Line[] {
  return describeUsage(live.spend ?? {}).flatMap(({ text, isLimited }) =>
    rowsOf({ lead: [span(" ")], text, style: isLimited ? "yellow" : "dim" }, size.columns),
  );
}

function promptLines({ mode, notice, size }: State, room: number): Line[] {
  const lead = [span(" ")];
  if (mode.kind === "form") return formLines(mode.form, { ...size, rows: room });
  if (mode.kind === "confirm") {
    const bar = span("▌", "yellow");
    const [question = "", ...rest] = mode.text.split("\n");
    const paragraphs: Paragraph[] = [
      ...(mode.warning ? [{ text: mode.warning, style: "red" } as const] : []),
      { text: question, style: "bold" },
      ...rest.map((text) => ({ text })),
    ];
    return paragraphs.flatMap((paragraph) => rowsOf(paragraph, size.columns - 1).map((row) => [bar, ...row]));
  }
  return notice ? rowsOf({ lead, text: notice.text, style: notice.tone }, size.columns).slice(0, 5) : [];
}

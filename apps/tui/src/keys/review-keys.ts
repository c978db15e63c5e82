import { countOf } from "@warden/base";
import { latestRunOf } from "@warden/client";
import { allows, describeComments, nameOfChange, type ReviewComment } from "@warden/presentation";
import type { Change } from "@warden/protocol";
import { openForm } from "../forms/open-form.ts";
import type { Dashboard } from "../model/dashboard.ts";
import { isReviewing, reviewOf, type State } from "../model/state.ts";
import { isSameLine } from "../pane/review-rows.ts";
import { started } from "./actions.ts";
import { type ListBinding, onChange } from "./binding.ts";

const unlessReviewing = (state: State): string | false =>
  !isReviewing(state) && "that is for a zoomed diff; d and z show one";

/** The keys of a zoomed diff. Comments are gathered, and go to the agent together. */
export const REVIEW_KEYS: ListBinding[] = [
  {
    ...onChange(null, comment),
    keys: ["Enter"],
    label: "comment",
    help: "comment on the line",
    writes: true,
    refusal: (state) => unlessReviewing(state) || whyNoComments(state),
  },
  {
    ...onChange(null, sendComments),
    keys: ["S"],
    label: (state) => `send ${countOf(reviewOf(state)?.comments.length ?? 0, "comment")}`,
    help: "send the comments",
    writes: true,
    refusal: (state) =>
      !reviewOf(state) && "there is no comment to send; Enter makes one on a line of a zoomed diff",
  },
  { keys: ["]"], help: "next file", refusal: unlessReviewing, act: (board) => goToFile(board, 1) },
  { keys: ["["], help: "previous file", refusal: unlessReviewing, act: (board) => goToFile(board, -1) },
];

function whyNoComments({ selected }: State): string | false {
  if (!selected?.change?.head) return "this run has no change that is open";
  return selected.change.agent === "shell" && "this change has no agent to read a comment";
}

function comment(dashboard: Dashboard, { id, head, state }: Change): void {
  const place = dashboard.reviewRows[dashboard.state.scroll]?.place;
  if (!place) {
    dashboard.tell("a comment goes on a line of code; j and k move to one");
    return;
  }
  const earlier = dashboard.state.reviews[id]?.comments.find((each) => isSameLine(each, place));
  openForm(dashboard, {
    title: `Comment on ${place.path}:${place.line}`,
    draft: earlier ? undefined : `comment ${id} ${place.path} ${place.side} ${place.line}`,
    fields: [
      {
        name: "text",
        label: "Comment",
        hint: earlier ? "left empty, it is removed" : "what should change here",
        ...(earlier && { before: earlier.text }),
      },
    ],
    submit({ text = "" }) {
      const { reviews } = dashboard.state;
      const own: ReviewComment[] = text.trim() === "" ? [] : [{ ...place, text }];
      const comments = [...(reviews[id]?.comments ?? []).filter((each) => each !== earlier), ...own];
      const reviewed = reviews[id]?.head ?? (state === "working" ? null : head);
      const review = comments.length > 0 ? { head: reviewed, comments } : undefined;
      dashboard.set({ reviews: { ...reviews, [id]: review } });
      return review
        ? `${countOf(comments.length, "comment")} so far; S sends them all`
        : "there is no comment";
    },
  });
}

/** An agent that is still there gets them as a message. */
function sendComments(dashboard: Dashboard, change: Change): void {
  const { client, caller } = dashboard.link;
  const review = reviewOf(dashboard.state);
  if (!review) return;
  const count = countOf(review.comments.length, "comment");
  async function deliver(text: string): Promise<string> {
    const id = latestRunOf(await client.call("getChange", { id: change.id }));
    if (!allows("send", await client.call("getRun", { id })))
      return started(
        dashboard,
        await client.call("continue", { id, body: { prompt: text, caller: caller() } }),
      );
    const { receipt, detail } = await client.call("send", { id, body: { text } });
    return `${receipt}: ${detail}`;
  }
  openForm(dashboard, {
    title: `Send ${count} to ${nameOfChange(change)}`,
    draft: `remark ${change.id}`,
    fields: [{ name: "text", label: "Remark", hint: "optional, on the change as a whole" }],
    async submit({ text }) {
      const done = await deliver(describeComments(review.comments, review.head, text));
      dashboard.set({ reviews: { ...dashboard.state.reviews, [change.id]: undefined } });
      return done;
    },
  });
}

function goToFile(dashboard: Dashboard, step: 1 | -1): void {
  const { scroll } = dashboard.state;
  const starts = dashboard.reviewRows.flatMap(({ startsFile }, row) => (startsFile ? row : []));
  const row = step > 0 ? starts.find((each) => each > scroll) : starts.findLast((each) => each < scroll);
  dashboard.set({ scroll: row ?? scroll });
}

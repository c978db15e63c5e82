import type { Notification } from "@warden/protocol";
import type { WebhookSettings } from "@warden/settings";

interface Payload {
  headers: Record<string, string>;
  body: string;
}

type Format = NonNullable<WebhookSettings["format"]>;

const FORMATS: Record<Format, (notification: Notification) => Payload> = {
  json: (notification) => asJson(withLink(notification)),
  slack: forSlack,
  ntfy: forNtfy,
};

const FORMAT_OF_HOST = new Map<string, Format>([
  ["hooks.slack.com", "slack"],
  ["ntfy.sh", "ntfy"],
]);

/** The most that Slack takes in one block. */
const SLACK_BLOCK_LENGTH = 3000;

/** An emoji's short code, which ntfy puts before the title, and a priority from 1 to 5, where 3 is the usual one. */
const NTFY_LOOKS: Record<Notification["event"], [title: string, tag: string, priority: number]> = {
  check_failed: ["A health check fails", "rotating_light", 4],
  check_recovered: ["A health check has recovered", "white_check_mark", 3],
  run_succeeded: ["A run succeeded", "white_check_mark", 3],
  run_failed: ["A run failed", "x", 4],
  run_cancelled: ["A run was cancelled", "no_entry_sign", 2],
  run_interrupted: ["A run was interrupted", "warning", 4],
  run_needs_input: ["A run has a question", "question", 4],
  run_idle: ["Your turn", "speech_balloon", 3],
  schedule_skipped: ["A schedule was skipped", "warning", 4],
  change_landed: ["A change has landed", "tada", 3],
  change_blocked: ["A change is blocked", "construction", 4],
  issue_skipped: ["An issue gets no run", "warning", 2],
  test: ["A test", "bell", 3],
};

export function payloadFor({ url, format }: WebhookSettings, notification: Notification): Payload {
  return FORMATS[format ?? FORMAT_OF_HOST.get(new URL(url).hostname) ?? "json"](notification);
}

/** For a target that may show nothing but the text. */
export function withLink(notification: Notification): Notification {
  const { text, url } = notification;
  return url === null ? notification : { ...notification, text: `${text} ${url}` };
}

function asJson(value: object): Payload {
  return { headers: { "content-type": "application/json" }, body: JSON.stringify(value) };
}

/** An agent's words go in a block of plain text, where they can mention no one and fetch no preview. */
function forSlack({ text, url }: Notification): Payload {
  const escaped = escapeForSlack(text);
  const shown = escaped.slice(0, SLACK_BLOCK_LENGTH).replace(/&\w*$/, "");
  const link = url && { type: "mrkdwn", text: `<${escapeForSlack(url)}|Open in warden>`, verbatim: true };
  return asJson({
    text: escaped,
    mrkdwn: false,
    unfurl_links: false,
    unfurl_media: false,
    blocks: [
      { type: "section", text: { type: "plain_text", text: shown, emoji: false } },
      ...(link ? [{ type: "context", elements: [link] }] : []),
    ],
  });
}

function escapeForSlack(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** The text is the body, which ntfy shows as it is. Only warden's own words go in the headers. */
function forNtfy({ event, text, url }: Notification): Payload {
  const [title, tags, priority] = NTFY_LOOKS[event];
  const headers = {
    "content-type": "text/plain; charset=utf-8",
    title: `warden: ${title}`,
    tags,
    // A proxy may drop `Priority`, which HTTP has since given another meaning.
    "x-priority": String(priority),
    ...(url && { click: url }),
  };
  return { headers, body: text };
}

import type { Capabilities } from "@warden/protocol";

/** Lists what an agent supports, as in "send, resume, images". */
export function supportOf({
  send,
  questions,
  resume,
  cost,
  caps,
  interactive,
  attachments,
  plan,
}: Capabilities): string {
  const named = {
    send,
    questions,
    resume,
    cost,
    caps,
    interactive,
    files: attachments,
    images: attachments === "images",
    plan,
  };
  return Object.entries(named)
    .flatMap(([name, has]) => (has ? name : []))
    .join(", ");
}

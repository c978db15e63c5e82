import fs from "node:fs";
import path from "node:path";
import type { Assignment } from "@warden/harnesses";
import type { Attachment } from "@warden/run-folder";
import type { Attempt } from "../attempt.ts";
import { asSeenInside } from "../sandbox/locate.ts";

/** Names the attached files in a prompt that states the task, and adds the images that its conversation has not seen. */
export function withAttachments(
  attempt: Pick<Attempt, "folder" | "task">,
  attachments: Attachment[],
  assignment: Assignment,
): Assignment {
  const { prompt, resumeSession } = assignment;
  // An interactive agent with no prompt waits for its user.
  if (attachments.length === 0 || prompt === "") return assignment;
  const pathOf = (name: string): string => path.join(attachmentsDirOf(attempt), name);
  const images = attachments.flatMap(({ name, imageType, isInherited }) => {
    if (imageType === null || (isInherited && resumeSession !== null)) return [];
    const base64 = fs.readFileSync(path.join(attempt.folder.run.attachments, name), "base64");
    return [{ path: pathOf(name), mimeType: imageType, base64 }];
  });
  const list = attachments.map(({ name }) => `- ${pathOf(name)}`).join("\n");
  const note =
    "These files are attached to the task. They are outside the working directory, and only for reading:";
  return { ...assignment, prompt: `${prompt}\n\n${note}\n${list}`, images };
}

/** The folder as the harness sees it. */
export function attachmentsDirOf({ folder, task }: Pick<Attempt, "folder" | "task">): string {
  return asSeenInside(task.box, folder.run.attachments);
}

// An interface that misbehaves on purpose. It appends each turn and each answer to the file that it is given.
import fs from "node:fs";

const note = (entry) => fs.appendFileSync(process.argv[2], `${JSON.stringify(entry)}\n`);
const draw = (text) => process.stdout.write(`\x1b[2J\x1b[H${text}`);
let draft = "";
let pastedAt = 0;
let isAsking = false;
let unread = "";

function enter() {
  if (isAsking) note({ answered: "Yes" });
  else if (Date.now() - pastedAt < 150) return;
  else note({ turn: draft });
  isAsking = !isAsking && draft === "ask";
  draft = "";
  draw(isAsking ? "Delete everything?\r\n❯ Yes\r\n  No" : "ready> ");
}

function takeOne() {
  if (!unread.startsWith("\x1b[200~")) {
    if (unread[0] === "\r") enter();
    else note({ key: unread[0] });
    unread = unread.slice(1);
    return true;
  }
  const end = unread.indexOf("\x1b[201~");
  if (end < 0) return false;
  draft += unread.slice(6, end).replaceAll("\r", "\n");
  pastedAt = Date.now();
  unread = unread.slice(end + 6);
  return true;
}

process.stdin.setRawMode(true).setEncoding("utf8");
process.stdin.on("data", (keys) => {
  for (unread += keys; unread !== "" && takeOne(); );
});
draw("\x1b[?2004hready> ");

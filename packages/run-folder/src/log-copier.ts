import { shellQuote } from "@warden/processes";
import { outputSize } from "./output.ts";
import { BYTES_PAST_LIMIT } from "./output-fault.ts";
import type { AttemptFolder } from "./paths.ts";

const BLOCK_BYTES = 64 * 1024;
const LAST_BLOCK_BYTES = 4096;

/**
 * Shell code for the launch script of a plain command. It opens descriptor 6, and copies what is written there to the
 * run's log. If the log passes its limit or refuses a write, it notes that in the claim and ends the work.
 */
export function logCopier({ run, pipe }: AttemptFolder, maxLogBytes: number): string {
  const limit = Math.min(Math.floor(maxLogBytes), Number.MAX_SAFE_INTEGER);
  return `# The command gets a pipe, read at 5 and written at 6: given the log itself, a write to /dev/stderr would empty it.
# Most shells make a pipe for a here-document, and Linux can open its other end. That spares two processes.
open_pipe() {
  command exec 5<<END

END
  [ -p /proc/self/fd/5 ] && read -r _ <&5 && command exec 6>/proc/self/fd/5 && return
  fifo=${shellQuote(pipe)}
  mkfifo "$fifo" && command exec 7<>"$fifo" 5<"$fifo" 6>"$fifo" 7>&- && { rm -f "$fifo" || :; }
}
log=${shellQuote(run.output)}
# dd counts reads and not bytes, so it is allowed as many as could just pass the limit, and then the log is measured.
# Unlike head, it holds nothing back, and unlike a limit on the file's size, it drops nothing.
copy() {
  size=${outputSize(run)}
  while [ $size -le ${limit} ]; do
    reads=$(((${limit} - size) / ${BLOCK_BYTES} + 1))
    said=$(exec dd bs=${BLOCK_BYTES} count=$reads <&5 2>&1 >>"$log") || {
      # After a signal, the attempt is being ended already.
      [ $? -gt 128 ] || cut_off output_lost
      return
    }
    said=\${said%" records in"*}
    [ $((\${said##*[!0-9+]})) -ge $reads ] || return
    size=$(($(wc -c <"$log")))
  done
  dd bs=${LAST_BLOCK_BYTES} count=${BYTES_PAST_LIMIT / LAST_BLOCK_BYTES} <&5 >>"$log" &
  cut_off output_limit
}
cut_off() {
  until note $1 || [ ! -d "$dir" ]; do kill -s TERM -- -$$; sleep 1; done
  kill -s TERM -- -$$ && sleep 1 && kill -s KILL -- -$$
}
true >>"$log" && open_pipe || { note output_lost; exit; }
# The copier has a process group of its own, so that it outlasts this script. It ends with the last writer.
set -m
(trap '' HUP INT QUIT TERM XFSZ; copy) 6>&- &
set +m
exec 5<&-`;
}

import { until } from "@warden/test-kit";

export const sees = (fleet, count) =>
  until(`it sees ${count} runs`, async () => {
    const { healthy, tmux } = await fleet.health();
    return healthy && tmux.expected === count && tmux.seen === count && tmux;
  });

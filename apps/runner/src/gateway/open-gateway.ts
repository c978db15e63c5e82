import { Gateway, type GatewayHooks, type GatewayPlan } from "@warden/gateway";
import type { Attempt, Site } from "../attempt.ts";
import { allowanceOf, countForToday } from "../limits/allowance.ts";
import { capFailure } from "../limits/cap.ts";
import { countReply } from "./count-reply.ts";
import { HostReview } from "./host-review.ts";
import { leadToGateway } from "./lead-to-gateway.ts";
import { Listeners } from "./listeners.ts";

export interface OpenGateway {
  /** Takes a socket that the relay has made inside a sandbox. */
  adopt?: Listeners["adopt"];
  close(): Promise<void>;
}

/** Gives the attempt with its gateway, to which its variables and its harness's arguments now lead. */
export async function openGateway(attempt: Attempt, plan: GatewayPlan): Promise<Attempt> {
  const review = new HostReview(attempt);
  const hosts = plan.hosts && { ...plan.hosts, allowed: [...plan.hosts.allowed, ...review.approved] };
  const hooks: GatewayHooks = { ...spendingHooks(attempt), review: (...args) => review.decide(...args) };
  return serveGateway(attempt, { ...plan, hosts }, hooks);
}

export async function serveGateway<Each extends Site>(
  attempt: Each,
  plan: GatewayPlan,
  hooks: GatewayHooks,
): Promise<Each> {
  const listeners = new Listeners(attempt, (socket, forward) =>
    forward
      ? gateway.forward(socket, { ...forward, host: forward.name ?? forward.host })
      : gateway.accept(socket),
  );
  const origin = await listeners.open();
  const gateway = new Gateway(plan, hooks, origin);
  async function close(): Promise<void> {
    listeners.close();
    await gateway.close();
  }
  return {
    ...leadToGateway(attempt, origin),
    gateway: { adopt: listeners.adopt.bind(listeners), close },
  };
}

function spendingHooks(attempt: Attempt): Omit<GatewayHooks, "review"> {
  const { task, supervisor, spend } = attempt;
  return {
    whyStopped() {
      // Other runs draw on a daily budget too, so it may have run out since this one's last reply.
      const failure = capFailure(attempt) ?? countForToday(attempt, spend.usd);
      if (failure) supervisor.stop(failure);
      return failure?.detail ?? null;
    },
    isCapped: () => task.limits.maxUsd !== null || allowanceOf(attempt) !== null,
    noteStatus: (status, isOwn) => spend.traffic.note({ status, isOwn }),
    count: (reply) => countReply(attempt, reply),
  };
}

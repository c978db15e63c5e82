import type { HealthCheck } from "@warden/protocol";

export function ok(name: string, detail: string): HealthCheck {
  return { name, status: "ok", detail, next_step: null };
}

export function warn(name: string, detail: string, nextStep: string): HealthCheck {
  return { name, status: "warn", detail, next_step: nextStep };
}

export function fail(name: string, detail: string, nextStep: string): HealthCheck {
  return { name, status: "fail", detail, next_step: nextStep };
}

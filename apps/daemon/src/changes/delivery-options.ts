import { badInput } from "@warden/base";

export interface DeliveryOptions {
  push: boolean;
  pr: boolean;
}

/** A pull request implies a push, and `--no-push` overrules a default of either. */
export function deliveryOptionsOf(
  asked: Partial<DeliveryOptions>,
  defaults: DeliveryOptions,
): DeliveryOptions {
  if (asked.pr && asked.push === false)
    throw badInput("a pull request needs its branch pushed", "leave out --pr or --no-push");
  const pr = asked.pr ?? (asked.push !== false && defaults.pr);
  return { pr, push: pr || (asked.push ?? (defaults.push || defaults.pr)) };
}

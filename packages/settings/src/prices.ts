import { Label } from "@warden/protocol/schemas/fields";
import * as z from "zod";

const Rate = z.number().min(0);
const Rates = z.strictObject({
  input: Rate,
  output: Rate,
  cache_read: Rate.optional(),
  cache_write: Rate.optional(),
});

/** Dollars for a million tokens. A cache rate that is not given is that of `input`. */
export const Price = Rates.extend({
  /** The rates of a request with more than `above` tokens of input. */
  long_context: Rates.extend({ above: z.int().min(0) }).optional(),
});
export type Price = z.infer<typeof Price>;

export const Prices = z.record(Label, Price);
export type Prices = z.infer<typeof Prices>;

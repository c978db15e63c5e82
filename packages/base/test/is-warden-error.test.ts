import { expect, test } from "vitest";
import { badInput, isWardenError } from "../src/errors.ts";

test("an error is matched by its code, or by its class if no code is given", () => {
  const error = badInput("it is wrong", "correct it");
  expect([isWardenError(error), isWardenError(error, "conflict", error.code)]).toEqual([true, true]);
  expect([isWardenError(error, "conflict"), isWardenError(new Error("other"))]).toEqual([false, false]);
});

import { WardenError } from "@warden/base";
import { flagOf } from "@warden/protocol";
import type { FieldSpec } from "../model/form.ts";

/** The daemon names an option by its flag or by its key. This puts the form's label in their place, and finds the field. */
export function explain(error: WardenError, fields: FieldSpec[]): { error: WardenError; field?: string } {
  const reword = (text: string): string =>
    fields.reduce((sofar, { name, label }) => sofar.replace(mentionOf(name), label), text);
  const [message, nextStep] = [reword(error.message), reword(error.nextStep)];
  const isNamedIn =
    (text: string) =>
    ({ label }: FieldSpec) =>
      text.includes(label);
  const field = fields.find(isNamedIn(message)) ?? fields.find(isNamedIn(nextStep));
  return { error: new WardenError(error.code, message, nextStep), field: field?.name };
}

function mentionOf(name: string): RegExp {
  return new RegExp(`${flagOf(name)}(?![\\w-])|^${name}(?=:)`, "g");
}

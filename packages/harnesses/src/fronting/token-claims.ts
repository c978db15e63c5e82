import { asText, type Fields, parseFields } from "../common/fields.ts";

/** The claims of a JSON web token, unverified. Any other text has none. */
export function claimsOf(token: unknown): Fields {
  return parseFields(Buffer.from(asText(token)?.split(".")[1] ?? "", "base64url").toString());
}

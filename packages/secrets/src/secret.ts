export interface Secret {
  /** Where it is from, in words that may be shown, such as "the variable FOO_TOKEN" or "DB_PASSWORD in .env". */
  name: string;
  value: string;
}

/** Gives each value once, under the first name that it has. */
export function distinct(secrets: Secret[]): Secret[] {
  const byValue = new Map<string, Secret>();
  for (const secret of secrets) if (!byValue.has(secret.value)) byValue.set(secret.value, secret);
  return [...byValue.values()];
}

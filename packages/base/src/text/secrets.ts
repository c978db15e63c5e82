export type Hide = (text: string) => string;

const SECRET_NAME = /KEY|TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL|(^|_)(AUTH|PASS|PAT)$/i;
const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/@]+)@/;
// Anything shorter would match ordinary text.
const MIN_LENGTH = 8;

/** Replaces the values of secret-looking variables, in plain text and in JSON. */
export function secretHider(env: Record<string, string>): Hide {
  const secrets = Object.entries(env)
    .flatMap(([name, value]) => secretsIn(name, value))
    .filter((secret) => secret.length >= MIN_LENGTH)
    .flatMap((secret) => [secret, inJson(secret), inJson(inJson(secret))]);
  // The longest first, since one may hold another.
  const ordered = [...new Set(secrets)].sort((a, b) => b.length - a.length);
  return (text) => ordered.reduce((hidden, secret) => hidden.replaceAll(secret, "[redacted]"), text);
}

function secretsIn(name: string, value: string): string[] {
  const password = URL_PASSWORD.exec(value)?.slice(1) ?? [];
  // A key of several lines may be printed one line at a time.
  return SECRET_NAME.test(name)
    ? [value, ...value.split("\n").map((line) => line.trim()), ...password]
    : password;
}

function inJson(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

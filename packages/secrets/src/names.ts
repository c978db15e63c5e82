/** `likely` is for a name that ordinary settings have too, so the value must look like a key as well. */
export type Secrecy = "secret" | "likely" | "none";

// These also count at the end of a longer word, as in PGPASSWORD.
const SECRET_WORD =
  /(TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL|WEBHOOK|(API|ACCESS|AUTH|PRIVATE|SECRET|MASTER|LICENSE)KEY)S?$/;
const SECRET_LAST_WORD = /(^|_)(AUTH|AUTHORIZATION|PASS|PAT)$|_PWD$/;
const SECRET_KEY = /(^|_)(API|ACCESS|PRIVATE|MASTER|ENCRYPTION)_KEY/;
const ANY_KEY = /(^|_)KEYS?(_|$)/;
const OAUTH_FIELD = /^(ACCESS|REFRESH)$/;
/** Such a name says where a secret is or what it is like, and does not hold one. */
const ABOUT_A_SECRET =
  /_(FILE|FILENAME|PATH|DIR|SOCK|SOCKET|URL|URI|ENDPOINT|HOST|ID|ARN|NAME|USER|USERNAME|TYPE|ALGORITHM|HELPER|COMMAND|CMD|STORE|BACKEND|PROVIDER|SOURCE|MODE|HEADER|PREFIX|LIMIT|TTL|EXPIRY|AT|MS|ENV|VAR)$/;
const SECRET_ALL_THE_SAME = /(SECRET_ID|ACCESS_KEY_ID|WEBHOOK_URL)$/;
const NEVER_SECRET = /^GIT_CONFIG_KEY_\d+$|(PUBLIC|PUBLISHABLE)_?KEY|(^|_)MAX_(\w+_)?TOKENS$/;

/** Judges the name of a variable or of a field, in any style: `API_KEY`, `apiKey` or `x-api-key`. */
export function secrecyOf(name: string): Secrecy {
  const words = name
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .toUpperCase()
    .split(/[^A-Z\d]+/)
    .filter(Boolean);
  const plain = words.join("_");
  if (SECRET_ALL_THE_SAME.test(plain)) return "secret";
  if (NEVER_SECRET.test(plain) || ABOUT_A_SECRET.test(plain)) return "none";
  const hasSecretWord = words.some((word) => SECRET_WORD.test(word.replace(/\d+$/, "")));
  if (hasSecretWord || SECRET_LAST_WORD.test(plain) || SECRET_KEY.test(plain)) return "secret";
  // STRIPE_KEY is a secret, but a field such as `sortKey` seldom is.
  if (ANY_KEY.test(plain)) return name === name.toUpperCase() ? "secret" : "likely";
  return OAUTH_FIELD.test(plain) || /KEY\d*$/.test(plain) ? "likely" : "none";
}

export { DeltaRedactor } from "./deltas.ts";
export { followSecretsIn, secretsInFile, secretsInFolder } from "./in-files.ts";
export { secrecyOf } from "./names.ts";
export { secretsInEnvironment, secretsInText, secretValues } from "./recognise.ts";
export { type RedactingStream, Redactor, redact } from "./redactor.ts";
export { searchForSecrets } from "./search.ts";
export { distinct, type Secret } from "./secret.ts";

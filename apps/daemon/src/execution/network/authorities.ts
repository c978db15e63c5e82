import fs from "node:fs/promises";
import path from "node:path";
import type { Environment } from "@warden/protocol";

/** Copies of the user's certificate authorities for a sandbox's home. */
export interface Authorities {
  /** By their paths in the home. */
  files: Record<string, string>;
  /** The path in the home that each variable is to name. */
  variables: Record<string, string>;
}

const VARIABLES = [
  "NODE_EXTRA_CA_CERTS",
  "SSL_CERT_FILE",
  "REQUESTS_CA_BUNDLE",
  "CURL_CA_BUNDLE",
  "GIT_SSL_CAINFO",
  "AWS_CA_BUNDLE",
  "BUNDLE_SSL_CA_CERT",
  "CARGO_HTTP_CAINFO",
  "CLOUDSDK_CORE_CUSTOM_CA_CERTS_FILE",
  "CODEX_CA_CERTIFICATE",
  "DENO_CERT",
  "GRPC_DEFAULT_SSL_ROOTS_FILE_PATH",
  "NIX_SSL_CERT_FILE",
];

const CERTIFICATE = /-----BEGIN ((?:TRUSTED |X509 )?CERTIFICATE)-----[\w\s+/=]+-----END \1-----/g;

/** Finds those that the user's variables name. Variables that name one file share one copy. */
export async function findAuthorities(caller: Environment): Promise<Authorities> {
  const found: Authorities = { files: {}, variables: {} };
  for (const name of VARIABLES.filter((each) => caller[each])) {
    const first = VARIABLES.find((each) => caller[each] === caller[name]);
    const copy = `.config/warden/authorities/${first}.pem`;
    const certificates = found.files[copy] ?? (await readCertificates(caller[name] ?? ""));
    if (certificates === null) continue;
    found.files[copy] = certificates;
    found.variables[name] = copy;
  }
  return found;
}

/** Gives only the certificates of a file, since it may also hold a private key. Null if it has none that can be read. */
export async function readCertificates(file: string): Promise<string | null> {
  if (!path.isAbsolute(file) || !(await fs.stat(file).catch(() => null))?.isFile()) return null;
  const certificates = (await fs.readFile(file, "utf8").catch(() => "")).match(CERTIFICATE);
  return certificates && `${certificates.join("\n")}\n`;
}

import fs from "node:fs";
import path from "node:path";
import { rootCertificates } from "node:tls";
import type { Environment } from "./route.ts";

/** Each names a file of certificate authorities that one of the harnesses trusts. */
const AUTHORITY_FILE_VARIABLES = ["NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "CODEX_CA_CERTIFICATE"];
export const AUTHORITY_VARIABLES = [...AUTHORITY_FILE_VARIABLES, "SSL_CERT_DIR"];

/** Where Debian, Red Hat, SUSE and Alpine keep the machine's own. */
const SYSTEM_BUNDLES = [
  "/etc/ssl/certs/ca-certificates.crt",
  "/etc/pki/tls/certs/ca-bundle.crt",
  "/etc/ssl/ca-bundle.pem",
  "/etc/ssl/cert.pem",
];
const CERTIFICATE = /-----BEGIN ((?:TRUSTED |X509 )?CERTIFICATE)-----[\w\s+/=]+-----END \1-----/g;

/** Those that a harness trusts for its provider. Claude Code and Codex take the machine's too, and Node alone does not. */
export function providerAuthorities(env: Environment, systemBundles = SYSTEM_BUNDLES): string[] {
  const files = [
    ...AUTHORITY_FILE_VARIABLES.flatMap((name) => env[name] || []),
    ...(env.SSL_CERT_DIR?.split(":").flatMap(filesIn) ?? []),
    ...systemBundles,
  ];
  // Most are in several places, and each takes time to load.
  const all = [...rootCertificates, ...files.flatMap(certificatesIn)];
  return [...new Map(all.map((pem) => [pem.replace(/\s/g, ""), pem])).values()];
}

function filesIn(folder: string): string[] {
  try {
    return fs.readdirSync(folder).map((name) => path.join(folder, name));
  } catch {
    return [];
  }
}

/** A harness, too, goes on without a file that it cannot read. */
function certificatesIn(file: string): string[] {
  try {
    return fs.statSync(file).isFile() ? (fs.readFileSync(file, "utf8").match(CERTIFICATE) ?? []) : [];
  } catch {
    return [];
  }
}

import fs from "node:fs";
import { NIXOS_PROGRAMS } from "@warden/processes";

const PROGRAMS = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store", NIXOS_PROGRAMS];

// Never all of /etc: under a daemon that is root, the sandbox could read /etc/shadow and the machine's keys.
const OF_ETC =
  `alternatives ca-certificates crypto-policies debian_version fonts gai.conf host.conf hosts ld.so.cache
  localtime mime.types nsswitch.conf os-release pki/ca-trust pki/tls/cert.pem pki/tls/certs pki/tls/openssl.cnf protocols
  resolv.conf services ssl/cert.pem ssl/certs ssl/openssl.cnf static/ssl/certs
  terminfo timezone`.split(/\s+/);
const LANGUAGES = /^(python3|java|perl)[\w.-]*$/;

/** What programs need of the machine in order to run. Not all of it exists everywhere. */
export function systemPaths(): string[] {
  const ofLanguages = fs.readdirSync("/etc").filter((name) => LANGUAGES.test(name));
  return [...PROGRAMS, ...[...OF_ETC, ...ofLanguages].map((name) => `/etc/${name}`)];
}

/** Some programs refuse root, so root is shown as another user. */
export function userInside(): { uid: number; gid: number } {
  const uid = process.getuid?.() ?? 0;
  return uid === 0 ? { uid: 1000, gid: 1000 } : { uid, gid: process.getgid?.() ?? uid };
}

import { createHash } from "node:crypto";
import path from "node:path";
import type { Environment } from "@warden/protocol";
import { textFields } from "../../common/fields.ts";
import { readUserFile } from "../../common/user-files.ts";
import { type Cloud, withFile } from "./cloud.ts";

/** Of the user's profiles it has only the chosen one, and those that this one draws on. */
export function awsCloud(env: Environment, profile = env.AWS_PROFILE || "default"): Cloud {
  const folder = path.join(env.HOME ?? "/", ".aws");
  const config = sectionsOf(env.AWS_CONFIG_FILE ?? path.join(folder, "config"));
  const credentials = sectionsOf(env.AWS_SHARED_CREDENTIALS_FILE ?? path.join(folder, "credentials"));
  const needed = new Set([profile]);
  const textOf = (sections: Section[]): string =>
    sections.flatMap(({ name, text }) => (needed.has(name) ? text : [])).join("\n");
  const valuesOf = (key: string): string[] =>
    [...textOf([...config, ...credentials]).matchAll(new RegExp(`^\\s*(?:${key})\\s*=\\s*(\\S+)`, "gm"))].map(
      ([, value = ""]) => value,
    );
  // A set's loop also visits what is added to it meanwhile.
  for (const _ of needed) for (const name of valuesOf("source_profile|sso_session")) needed.add(name);

  const logins = valuesOf("sso_session|sso_start_url").flatMap((name) => {
    const file = `sso/cache/${createHash("sha1").update(name).digest("hex")}.json`;
    const content = readUserFile(path.join(folder, file));
    return content === "" ? [] : [[`.aws/${file}`, content]];
  });
  const regions = [...Object.values(textFields(env, /(^|_)AWS_(DEFAULT_)?REGION$/)), ...valuesOf("region")];
  const hosts = [
    "sts.amazonaws.com",
    ...(regions.length > 0 ? regions : ["us-east-1"]).flatMap((region) => [
      ...["bedrock", "bedrock-runtime", "bedrock-runtime-fips", "sts"].map(
        (name) => `${name}.${region}.amazonaws.com`,
      ),
      ...["bedrock-mantle", "aws-external-anthropic"].map((name) => `${name}.${region}.api.aws`),
    ]),
    ...valuesOf("sso_region").flatMap((region) => [
      `portal.sso.${region}.amazonaws.com`,
      `oidc.${region}.amazonaws.com`,
    ]),
  ];
  let cloud: Cloud = { name: "AWS", env: textFields(env, /^AWS_/), home: Object.fromEntries(logins), hosts };
  cloud = withFile(cloud, "AWS_CONFIG_FILE", ".aws/config", textOf(config));
  cloud = withFile(cloud, "AWS_SHARED_CREDENTIALS_FILE", ".aws/credentials", textOf(credentials));
  return withFile(cloud, "AWS_WEB_IDENTITY_TOKEN_FILE", ".aws/web-identity-token");
}

interface Section {
  name: string;
  text: string;
}

function sectionsOf(file: string): Section[] {
  return readUserFile(file)
    .split(/^(?=[ \t]*\[)/m)
    .map((text) => ({
      name: /^\s*\[\s*(?:(?:profile|sso-session)\s+)?(.*?)\s*\]/.exec(text)?.[1] ?? "",
      text,
    }));
}

import path from "node:path";
import type { Environment } from "@warden/protocol";
import { textFields } from "../../common/fields.ts";
import { readUserFile } from "../../common/user-files.ts";
import { type Cloud, withFile } from "./cloud.ts";

const LOGIN = "application_default_credentials.json";
const VARIABLES =
  /^(GOOGLE_(CLOUD_\w+|APPLICATION_CREDENTIALS)|GCLOUD_PROJECT|CLOUD_ML_REGION|VERTEX_REGION_\w+|CLOUDSDK_AUTH_ACCESS_TOKEN)$/;

export function googleCloud(env: Environment, location: string | null = null): Cloud {
  const folder = env.CLOUDSDK_CONFIG ?? path.join(env.HOME ?? "/", ".config/gcloud");
  const named = textFields(env, /^(CLOUD_ML_REGION|VERTEX_REGION_\w+|\w*GOOGLE_CLOUD_LOCATION)$/);
  // Claude Code uses the last of these if no region is named.
  const regions = [...Object.values(named), ...(location === null ? [] : [location]), "us-east5"];
  const services = [
    ...["aiplatform", "oauth2", "sts", "iamcredentials", "www"],
    ...regions.flatMap((region) => [`${region}-aiplatform`, `aiplatform.${region}.rep`]),
  ];
  const hosts = services.map((service) => `${service}.googleapis.com`);
  const cloud = { name: "Google Cloud", env: textFields(env, VARIABLES), home: {}, hosts };
  const login = readUserFile(env.GOOGLE_APPLICATION_CREDENTIALS ?? path.join(folder, LOGIN));
  return withFile(cloud, "GOOGLE_APPLICATION_CREDENTIALS", `.config/gcloud/${LOGIN}`, login);
}

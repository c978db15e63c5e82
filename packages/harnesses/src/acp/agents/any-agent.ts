import { sdkAccount } from "../../fronting/by-variables.ts";
import type { Profile } from "../profile.ts";

export const anyAgent: Profile = {
  name: "acp",
  title: "the agent",
  program: "",
  startArgs: [],
  installHint: "install it, or correct the agent's `command` in config.yaml",
  logIn: "run the agent by itself and log in, or set its provider's API key, then run it again",
  testedVersion: "",
  markers: [],
  account: sdkAccount,
};

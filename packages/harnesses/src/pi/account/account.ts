import type { Account } from "../../fronting/account.ts";
import { PI_FOLDER } from "../checkout.ts";
import { forLocal } from "./for-local.ts";
import { forSandbox } from "./for-sandbox.ts";
import { piLogin } from "./login.ts";

export const piAccount: Account = {
  folder: PI_FOLDER,
  secretFiles: ["auth.json", "models.json", "settings.json"],
  conversations: "sessions",
  sharedKeys: [],
  forSandbox,
  forLocal,
  login: piLogin,
};

import { takingTurns } from "@warden/async";

/** One for the whole process, since its keys name repositories and branches that any caller may change. */
export const inTurn = takingTurns();

export interface Progress {
  step: "verify" | "back-up" | "compare" | "journal" | "rebuild" | "install" | "report";
  collection?: string;
  /** For `verify`: lines of this collection, where the total is known. */
  done?: number;
  total?: number;
}

export type OnProgress = (progress: Progress) => void;

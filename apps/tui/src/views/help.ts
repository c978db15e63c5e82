import { KEY_GROUPS } from "../keys/key-table.ts";
import type { Size } from "../model/state.ts";
import { type Line, span } from "../text/line.ts";
import { fit } from "../text/measure.ts";
import type { Paragraph } from "../text/paragraph.ts";

const KEYS_WIDTH = 12;
const ENTRY_WIDTH = 39;

/** Each group of keys in as many columns as fit. */
export function help({ columns }: Size): Paragraph[] {
  const across = Math.max(1, Math.min(4, Math.floor((columns - 2) / ENTRY_WIDTH)));
  return KEY_GROUPS.flatMap(([title, bindings], index): Paragraph[] => {
    const entries = bindings.flatMap(({ keys, help }): Line[] =>
      help
        ? [[span(fit(keys.join(" "), KEYS_WIDTH), "cyan", "bold"), span(fit(help, ENTRY_WIDTH - KEYS_WIDTH))]]
        : [],
    );
    const height = Math.ceil(entries.length / across);
    const rows = Array.from({ length: height }, (_, row) =>
      entries.filter((_, at) => at % height === row).flat(),
    );
    return [
      { text: index === 0 ? title : `\n${title}`, style: "bold" },
      ...rows.map((lead) => ({ lead, text: "" })),
    ];
  });
}

/** The sixteen-colour palettes of a usual dark and a usual light terminal, as far as the dashboard uses them. */
const SCHEMES = {
  dark: { back: "#16181d", fore: "#d7dae0", 31: "#f07178", 32: "#98c379", 33: "#e5c07b", 36: "#56b6c2" },
  light: { back: "#ffffff", fore: "#24292f", 31: "#cd3131", 32: "#107c10", 33: "#949800", 36: "#0598bc" },
};

/** A page that shows what `tmux capture-pane -e` gave, with each character in a cell of its own. */
export function terminalPage(capture, scheme, columns) {
  const colours = SCHEMES[scheme];
  let pen = {};
  const rows = capture.split("\n").map((row) => {
    const cells = row.split(/\p{Cc}\[([\d;]*)m/u).map((part, index) => {
      if (index % 2 === 0) return [...part].map((character) => cell(character, pen, colours)).join("");
      pen = part.split(";").map(Number).reduce(withCode, pen);
      return "";
    });
    return `<div>${cells.join("")}</div>`;
  });
  return `<style>
    main { width: ${columns * 9}px; padding: 12px; background: ${colours.back}; font: 15px/18px "DejaVu Sans Mono", monospace }
    div { display: flex; height: 18px }
    span { flex: none; width: 9px; white-space: pre }
  </style><main>${rows.join("")}</main>`;
}

function withCode(pen, code) {
  if (code === 0) return {};
  if (code >= 30 && code <= 39) return { ...pen, colour: code };
  const effects = {
    1: { isBold: true },
    2: { isDim: true },
    7: { isInverse: true },
    22: { isBold: false, isDim: false },
    27: { isInverse: false },
  };
  return { ...pen, ...effects[code] };
}

function cell(character, { colour, isBold, isDim, isInverse }, colours) {
  const own = colours[colour] ?? colours.fore;
  const [fore, back] = isInverse ? [colours.back, own] : [own, "none"];
  const style = `color: ${fore}${isDim ? "99" : ""}; background: ${back}; font-weight: ${isBold ? 700 : 400}`;
  return `<span style="${style}">&#${character.codePointAt(0)};</span>`;
}

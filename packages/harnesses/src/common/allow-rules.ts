/** Rules are `Bash`, `Bash(COMMAND)` and `Bash(PREFIX:*)`. A prefix covers one plain command, never a shell's list. */
export function isAllowed(script: string, rules: string[]): boolean {
  const isPlain = /^[\w@%+=:,./ -]+$/.test(script);
  return rules.some((rule) => {
    const prefix = /^Bash\((.+)[: ]\*\)$/.exec(rule)?.[1];
    if (prefix !== undefined) return isPlain && `${script} `.startsWith(`${prefix} `);
    return rule === "Bash" || rule === `Bash(${script})`;
  });
}

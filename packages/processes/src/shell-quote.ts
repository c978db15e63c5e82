/** One word for sh, whatever the text holds. */
export function shellQuote(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

const SHELL_NAME = /^[A-Za-z_]\w*$/;
const SHELL_OWNED =
  /^(BASH\w*|E?UID|PPID|SHELLOPTS|OPTIND|OPTERR|RANDOM|SECONDS|LINENO|GROUPS|FUNCNAME|DIRSTACK)$/;

/** Whether sh passes a variable of that name on as it is. It drops other names, and will not let go of its own. */
export function isShellVariable(name: string): boolean {
  return SHELL_NAME.test(name) && !SHELL_OWNED.test(name);
}

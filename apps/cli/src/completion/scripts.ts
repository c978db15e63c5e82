export type Shell = "bash" | "zsh" | "fish";

// Each script only hands over the line and inserts the answer: see answer.ts. None evaluates either.
export const SCRIPTS: Record<Shell, string> = {
  bash: `_warden() {
  local kind item
  COMPREPLY=()
  {
    IFS= read -r -d '' kind
    while IFS= read -r -d '' item; do COMPREPLY+=("$item"); done
  } < <(warden completion bash --line="\${COMP_LINE:0:COMP_POINT}" --replacing="\${2-}" 2>/dev/null)
  case $kind in
    files) compopt -o default 2>/dev/null ;;
    directories) compopt -o dirnames 2>/dev/null ;;
  esac
  return 0
}
complete -F _warden warden`,

  zsh: `#compdef warden
_warden() {
  local kind value label
  local -a values labels expl
  {
    IFS= read -r -d '' kind
    while IFS= read -r -d '' value && IFS= read -r -d '' label; do
      values+=("$value")
      labels+=("$label")
    done
  } < <(warden completion zsh --line="\${(j: :)words[1,CURRENT-1]} $QIPREFIX$PREFIX" 2>/dev/null)
  case $kind in
    files) compset -P 1 '--*='; _files ;;
    directories) compset -P 1 '--*='; _files -/ ;;
    substitute) compadd -U -a values ;;
    *) _wanted -V values expl warden compadd -l -d labels -a values ;;
  esac
}
if [[ \${funcstack[1]-} == _warden ]]; then
  _warden "$@"
else
  (( $+functions[compdef] )) || { autoload -Uz compinit && compinit -i; }
  compdef _warden warden
fi`,

  fish: `function __warden_complete
    set -l line (commandline --current-process --cut-at-cursor | string collect)
    set -l answer (warden completion fish --line="$line" 2>/dev/null | string split0)
    # Fish completes paths for a command that it does not know.
    set -l token (commandline --current-token --cut-at-cursor | string collect)
    switch "$answer[1]"
        case files
            complete --do-complete="__warden_paths $token"
        case directories
            complete --do-complete="__warden_paths $token" | string match --entire --regex -- '/$'
        case words
            set -q answer[2]; and string join0 -- $answer[2..] | string split0
    end
end
complete --command warden --erase
complete --command warden --no-files --keep-order --arguments '(__warden_complete)'`,
};

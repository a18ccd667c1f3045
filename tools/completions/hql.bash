# Completes hql and hql-book from their --help. Where it offers nothing, bash offers files.
_hql_complete() {
  local program=${1/#\~/$HOME} word=$2 commands options command=()
  commands=$("$program" --help 2>/dev/null | sed -n '/^Commands:/,/^$/s/^  \([a-z][a-z]*\) .*/\1/p')
  COMPREPLY=()
  if [[ $word == -* ]]; then
    [[ $'\n'$commands$'\n' == *$'\n'"${COMP_WORDS[1]}"$'\n'* ]] && command=("${COMP_WORDS[1]}")
    options=$("$program" "${command[@]}" --help 2>/dev/null | grep -o -e '--[a-z][a-z-]*' | sort -u)
    COMPREPLY=($(compgen -W "$options" -- "$word"))
  elif ((COMP_CWORD == 1)); then
    COMPREPLY=($(compgen -W "$commands" -- "$word"))
  fi
}
complete -o default -F _hql_complete hql hql-book

# Completes hql and hql-book from their --help.
_hql_complete() {
  local program=${(Q)words[1]/#\~/$HOME}
  local -a names
  names=($($program --help 2>/dev/null | sed -n '/^Commands:/,/^$/s/^  \([a-z][a-z]*\) .*/\1/p'))
  if [[ $words[CURRENT] == -* ]]; then
    compadd -- $($program ${(M)names:#$words[2]} --help 2>/dev/null | grep -o -e '--[a-z][a-z-]*' | sort -u)
  elif ((CURRENT == 2)); then
    compadd -- $names
  else
    _files
  fi
}
compdef _hql_complete hql hql-book

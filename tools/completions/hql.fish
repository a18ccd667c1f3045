# Completes hql and hql-book from their --help. Fish adds the files.
function __hql_complete
    set -l words (commandline -opc)
    set -l program (string replace -r '^~' $HOME -- $words[1])
    set -l names ($program --help 2>/dev/null | sed -n '/^Commands:/,/^$/s/^  \([a-z][a-z]*\) .*/\1/p')
    if string match -q -- '-*' (commandline -ct)
        set -l command
        contains -- "$words[2]" $names; and set command $words[2]
        $program $command --help 2>/dev/null | grep -o -e '--[a-z][a-z-]*' | sort -u
    else if test (count $words) = 1
        printf '%s\n' $names
    end
end
complete -c hql -a '(__hql_complete)'
complete -c hql-book -a '(__hql_complete)'

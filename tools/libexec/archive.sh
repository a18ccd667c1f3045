# shellcheck shell=sh disable=SC2154
# Makes the class archive from a rehearsal of typical work. Read by launch.sh, in a subshell.
# The note is written even when the JVM makes no archive, so that the attempt is not repeated.

hql_name=$hql_lib/$hql_command.$(ls -lLi "$hql_java" | cksum | cut -d ' ' -f 1)
hql_work=$hql_lib/rehearsal.$$
mkdir "$hql_work" || exit
trap 'rm -rf "$hql_work"' EXIT
trap 'exit 1' HUP INT TERM
unset HQL_JAVA_OPTIONS

hql_rehearsal=$hql_home/libexec/rehearsal
case $hql_command in
  hql) set -- run "$hql_rehearsal/rehearsal.hql" ;;
  *) set -- site "$hql_rehearsal" --out "$hql_work/site" ;;
esac
(hql_exec "-XX:ArchiveClassesAtExit=$hql_work/jsa" "$@") <"$hql_rehearsal/examples/birds.jsonl"
# A JVM that was killed may have left half an archive.
[ $? -lt 128 ] || exit

# Renames, because another launcher may be reading or making the same two files.
mv -f "$hql_work/jsa" "$hql_name.jsa"
printf '%s\n' "$hql_lib" >"$hql_work/note" &&
  touch -r "$hql_java" "$hql_work/note" &&
  mv -f "$hql_work/note" "$hql_name.note"

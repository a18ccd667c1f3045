# shellcheck shell=sh disable=SC2154
# Makes the class archive from a rehearsal of typical work. Read by launch.sh, in a subshell.
# The note is written even when the JVM makes no archive, so that the attempt is not repeated.

case $hql_java in /*) ;; *) hql_java=$PWD/$hql_java ;; esac
hql_name=$hql_lib/$hql_command.$(ls -lLi "$hql_java" | cksum | cut -d ' ' -f 1)
hql_work=$hql_lib/rehearsal.$$
mkdir "$hql_work" || exit
trap 'rm -rf "$hql_work"' EXIT
trap 'exit 1' HUP INT TERM
cd "$hql_work" || exit

hql_rehearsal=$hql_home/libexec/rehearsal
hql_options=
# An archive suits every class path that starts with its own.
unset HQL_CLASSPATH

# Later JVMs number the classes, and the numbers of two runs would clash.
hql_rehearse() {
  (hql_exec -XX:DumpLoadedClassList=loaded "$@") <"$hql_rehearsal/examples/birds.jsonl"
  sed 's/ id: [0-9]*$//' loaded >>all
}
if [ "$hql_command" = hql ]; then
  hql_rehearse "$(cat "$hql_rehearsal/files.hql")"
  hql_rehearse "$(cat "$hql_rehearsal/rehearsal.hql")"
  hql_rehearse rule "$hql_rehearsal/rule.json"
  # To suggest a name, the checker loads every built-in.
  hql_rehearse '[1] | summ'
else
  hql_rehearse site "$hql_rehearsal" --out site
fi
awk '!seen[$0]++' all >classes

hql_options='-XX:SharedClassListFile=classes -XX:SharedArchiveFile=jsa'
(hql_exec -Xshare:dump) || rm -f jsa

# Renames, because another launcher may be reading or making the same two files.
mv -f jsa "$hql_name.jsa"
printf '%s\n' "$hql_lib" >note &&
  touch -r "$hql_java" note &&
  mv -f note "$hql_name.note"

# shellcheck shell=sh disable=SC2154
# Makes the class archive from a rehearsal of typical work. Read by launch.sh, in a subshell.
# When the JVM makes no archive an empty one is left, so that the attempt is not repeated.

case $hql_java in /*) ;; *) hql_java=$PWD/$hql_java ;; esac
hql_name=$hql_lib/$hql_use.$(ls -lLi "$hql_java" | cksum | cut -d ' ' -f 1)

# One launcher makes it, and the others start without it meanwhile. The lock is a link to its owner's
# process id, so that it is seen to be stale after a kill.
hql_lock=$hql_name.lock
if hql_owner=$(readlink "$hql_lock"); then
  kill -0 "$hql_owner" && exit
  rm -rf "$hql_lock" "$hql_lib/rehearsal.$hql_owner"
fi
ln -s $$ "$hql_lock" || exit
hql_work=$hql_lib/rehearsal.$$
trap 'rm -rf "$hql_work" "$hql_lock"' EXIT
trap 'exit 1' HUP INT TERM
hql_find_archive && exit
mkdir "$hql_work" && cd "$hql_work" || exit

hql_rehearsal=$hql_home/libexec/rehearsal
# It serves later runs too, whatever options this one was given.
hql_options='' hql_ours=''
unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
# An archive suits every class path that starts with its own.
unset HQL_CLASSPATH

# Later JVMs number the classes, and the numbers of two runs would clash.
hql_rehearse() {
  (hql_exec -XX:DumpLoadedClassList=loaded "$@") <"$hql_rehearsal/${hql_input-examples/birds.jsonl}"
  sed 's/ id: [0-9]*$//' loaded >>all
}
if [ "$hql_command" = hql ]; then
  hql_rehearse "$(cat "$hql_rehearsal/files.hql")"
  hql_rehearse "$(cat "$hql_rehearsal/rehearsal.hql")"
  hql_rehearse rule "$hql_rehearsal/rule.json"
  # To suggest a name, the checker loads every built-in.
  hql_rehearse '[1] | summ'
  (hql_input=requests.jsonl && hql_rehearse --jsonl)
  [ "$hql_use" = hql ] || hql_rehearse "$(cat "$hql_rehearsal/parquet.hql")"
else
  hql_rehearse site "$hql_rehearsal" --out site
  # A port that echoes its first request is refused, but only once the port's classes are loaded.
  hql_rehearse smoke "$hql_rehearsal" --port cat
fi
awk '!seen[$0]++' all >classes

hql_options='-XX:SharedClassListFile=classes -XX:SharedArchiveFile=jsa'
(hql_exec -Xshare:dump) || rm -f jsa
touch -r "$hql_java" jsa
# A power cut must not leave half an archive with the right time.
sync jsa

# Renames, because another launcher may be reading the same two files.
mv -f jsa "$hql_name.jsa"
printf '%s\n' "$hql_lib" >note &&
  touch -r "$hql_java" note &&
  mv -f note "$hql_name.note"

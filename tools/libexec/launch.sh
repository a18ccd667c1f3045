# shellcheck shell=sh disable=SC2154
# Starts the JVM for bin/hql and bin/hql-book, which set hql_command, hql_main and hql_home.
# Every fork here is paid by every run. Names start with hql_, since assigning to a variable that
# the user exported would change the program's environment.

. "$hql_home/libexec/java.sh"

if [ -f "$hql_home/libexec/build.sh" ]; then
  hql_lib=$hql_home/target/lib hql_book=$hql_home/../book hql_modules=
  . "$hql_home/libexec/build.sh"
else
  hql_lib=$hql_home/lib hql_book=$hql_home/book
fi

hql_options=${HQL_JAVA_OPTIONS-}

# The JVM refuses two collectors, and sizes that contradict each other. So where the user has chosen,
# in any variable that it reads, our own choices are left out. locate.cmd has the same rules.
hql_theirs=" $hql_options ${JAVA_TOOL_OPTIONS-} ${JDK_JAVA_OPTIONS-} ${_JAVA_OPTIONS-}"
hql_chosen=
case $hql_theirs in *-Xm[nsx]* | *HeapSize=* | *NewSize=* | *NewRatio=* | *HeapFreeRatio=* | *RAM*) hql_chosen=sizes ;; esac
case $hql_theirs in *MaxRAM[PF]*) hql_chosen="sizes share" ;; esac
case $hql_theirs in
  *+UseG1GC* | *+UseParallelGC* | *+UseZGC* | *+UseShenandoahGC* | *+UseEpsilonGC* | *+AggressiveHeap*)
    hql_chosen="$hql_chosen sizes collector" ;;
esac
# A file of options may hold any of them.
case $hql_theirs in *" @"* | *VMOptionsFile=* | *-XX:Flags=*) hql_chosen="sizes share collector" ;; esac
hql_ours=
for hql_file in ${hql_chosen:+common "$hql_command"}; do
  while read -r hql_line; do
    case $hql_line/$hql_chosen in
      \#* | /* | -Xm[ns]* | -XX:InitialRAM* | -XX:MinHeapFree*) ;;
      -XX:MaxRAM*/*share* | -XX:+UseSerialGC/*collector* | -XX:MaxTenuring*/*collector*) ;;
      *) hql_ours="$hql_ours $hql_line" ;;
    esac
  done <"$hql_home/libexec/$hql_file.options"
done

# The port runs many short programs, for which the optimising compiler only takes time.
[ "${1-}" != --jsonl ] || hql_options="-XX:TieredStopAtLevel=1 $hql_options"

# Replaces this process. The first argument is one more JVM option, the rest are the program's.
hql_exec() {
  hql_option=$1
  shift
  set -f
  # shellcheck disable=SC2086
  set -- "$hql_option" "-Dhql.user.LC_ALL=$hql_locale" "-Dhql.book=$hql_book" "-Dhql.launcher=$0" \
    $hql_options -cp "$hql_lib/hql-book.jar${HQL_CLASSPATH:+:$HQL_CLASSPATH}" \
    "dev.hqlbook.tools.cli.$hql_main" "$@"
  # shellcheck disable=SC2086
  [ -z "$hql_ours" ] || exec "$hql_java" $hql_ours "$@"
  exec "$hql_java" "@$hql_home/libexec/common.options" "@$hql_home/libexec/$hql_command.options" "$@"
}

# A class archive (AppCDS) shortens start-up, but suits one JVM and one place. Beside each is a note
# that names the place. Both bear the time of that JVM's launcher, so an archive that has been cut or
# written to since, which could crash the JVM, is told by its time and made again.
hql_is_dated() {
  [ -r "$1" ] && ! [ "$1" -nt "$hql_java" ] && ! [ "$1" -ot "$hql_java" ]
}
hql_find_archive() {
  for hql_note in "$hql_lib/$hql_use".*.note; do
    if hql_is_dated "$hql_note" && hql_is_dated "${hql_note%.note}.jsa" &&
      IFS= read -r hql_place <"$hql_note" && [ "$hql_place" -ef "$hql_lib" ]; then
      hql_archive=${hql_note%.note}.jsa
      return 0
    fi
  done
  return 1
}

# Parquet's classes have an archive of their own, since a larger one slows every start.
hql_use=$hql_command
case $hql_command:$* in hql:*[Pp]arquet*) hql_use=hql-parquet ;; esac

hql_archive=
if ! hql_find_archive && [ -w "$hql_lib" ]; then
  (. "$hql_home/libexec/archive.sh") </dev/null >/dev/null 2>&1
  hql_find_archive || :
fi
if [ -s "$hql_archive" ]; then
  hql_exec "-XX:SharedArchiveFile=$hql_archive" "$@"
fi
hql_exec -Xshare:auto "$@"

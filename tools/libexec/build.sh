# shellcheck shell=sh disable=SC2154
# Builds the jars when a source is newer than they are. Read by the launchers, which name any
# Maven modules that they want in hql_modules. Only a checkout has it.

hql_root=$hql_home/..

# Maven gives the stamp the time at which the build began, so an edit during a build is noticed.
hql_built() {
  [ -f "$hql_lib/stamp" ] &&
    [ -z "$(find "$hql_root/pom.xml" "$hql_root"/tools/pom.xml "$hql_root"/tools/src/main \
      "$hql_root"/*/*/pom.xml "$hql_root"/*/*/src/main -newer "$hql_lib/stamp")" ]
}

# The lock is a link to its owner's process id: made in one step, and seen to be stale after a kill.
hql_build() (
  command -v mvn >/dev/null || hql_fail "Maven is needed to build this checkout: put mvn on PATH"
  mkdir -p "$hql_home/target" && [ -w "$hql_home/target" ] || hql_fail "cannot build in a read-only checkout"
  hql_lock=$hql_home/target/build.lock
  until ln -s $$ "$hql_lock" 2>/dev/null; do
    if hql_owner=$(readlink "$hql_lock"); then
      kill -0 "$hql_owner" 2>/dev/null || rm -f "$hql_lock"
    elif ! ln -s $$ "$hql_lock.$$"; then
      hql_fail "cannot make the lock $hql_lock"
    else
      rm -f "$hql_lock.$$"
    fi
    sleep 1
  done
  trap 'rm -f "$hql_lock"' EXIT
  trap 'exit 2' HUP INT TERM
  hql_built && exit
  printf '%s: building from source\n' "$hql_command"
  # Even a quiet Maven writes escape codes and warnings about itself, so it is heard only on failure.
  # shellcheck disable=SC2086
  hql_log=$(cd -P "$hql_root" && LC_ALL=C.UTF-8 mvn -B -q -Dquick $hql_modules package 2>&1) && exit
  printf '%s\n' "$hql_log"
  hql_fail "the build failed"
)

hql_built || hql_build </dev/null >&2 || exit

# shellcheck shell=sh disable=SC2154
# Finds the JVM, and prepares the process for it. Every launcher reads this first.

hql_fail() {
  printf '%s: %s\n' "$hql_command" "$1" >&2
  exit 2
}

if [ -n "${JAVA_HOME-}" ]; then
  hql_java=$JAVA_HOME/bin/java
  [ -x "$hql_java" ] || hql_fail "JAVA_HOME is $JAVA_HOME, which has no bin/java"
else
  hql_java=$(command -v java) || hql_fail "Java 17 or later is needed: put java on PATH, or set JAVA_HOME"
fi

# Java would open a file of its own in place of a closed standard input. This one cannot be read.
{ true 9<&0; } 2>/dev/null || exec 0>/dev/null

# This value means the host's zone, as no value does. Java would take it for an unknown name.
case ${TZ-} in :/etc/localtime | /etc/localtime) unset TZ ;; esac

# Java decodes arguments and file names by the locale. The program gets the user's value back.
hql_locale=${LC_ALL+=$LC_ALL}
export LC_ALL=C.UTF-8

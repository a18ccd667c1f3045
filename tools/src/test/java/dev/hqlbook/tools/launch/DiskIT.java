package dev.hqlbook.tools.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hqlbook.tools.launch.ShellFixture.Result;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What only a real disk shows: links, permissions, size limits and sudden death. */
@EnabledOnOs(OS.LINUX)
class DiskIT {
  private ShellFixture shell;

  @BeforeEach
  void start(@TempDir Path directory) {
    shell = new ShellFixture(directory).firstOnPath(Path.of("bin"));
  }

  @Test
  void targetWritesThroughLinksAndKeepsPermissions() throws Exception {
    String script =
        """
        mkdir real
        echo 0 > real/a.json
        chmod 640 real/a.json
        ln -s real/a.json link.json
        ln -s real/new.json dangling.json
        hql '1 | target(file("link.json"))
        2 | target(file("dangling.json"))'
        stat -c %F link.json dangling.json
        stat -c %a real/a.json
        ls -A real
        cat real/*
        """;
    assertEquals(
        "symbolic link\nsymbolic link\n640\na.json\nnew.json\n1\n2\n", shell.output(script));
  }

  @Test
  void targetKeepsAnAclAndInheritsNone() throws Exception {
    assumeTrue(shell.run("touch probe; setfacl -m u:1:r probe").status() == 0, "needs ACLs");
    String script =
        """
        echo 0 | tee listed.json > plain.json
        chmod 600 listed.json
        chmod 640 plain.json
        setfacl -m u:1:rw listed.json
        setfacl -d -m u:2:rwx .
        hql '1 | target(file("listed.json"))
        2 | target(file("plain.json"))'
        getfacl -cn listed.json plain.json | xargs
        """;
    assertEquals(
        "user::rw- user:1:rw- group::--- mask::rw- other::--- user::rw- group::r-- other::---\n",
        shell.output(script));
  }

  @Test
  void targetNarrowsTheRightsOfAGroupThatItCannotKeep() throws Exception {
    assumeTrue(shell.output("id -u").equals("0\n"), "only root can make such a file");
    String script =
        """
        echo 0 > a.json
        chgrp 1 a.json
        chmod 664 a.json
        setpriv --bounding-set=-chown hql '1 | target(file("a.json"))'
        stat -c '%a %g' a.json
        """;
    assertEquals("644 0\n", shell.output(script));
  }

  @Test
  void targetSaysWhyItCannotReplaceAMountedFile() throws Exception {
    assumeTrue(shell.run("unshare -rm true").status() == 0, "needs a mount namespace");
    String script =
        """
        mkdir d && cd d
        echo 0 | tee a.json > b.json
        unshare -rm sh -c 'mount --bind b.json a.json; hql "$0" 2>&1' '1 | target(file("a.json"))' | head -1
        ls -A
        """;
    assertEquals(
        "evaluation failure: a.json: the new file cannot be renamed over it:"
            + " Device or resource busy (os error 16)\na.json\nb.json\n",
        shell.output(script));
  }

  @Test
  void runsThatAppendAtOnceShareOneHeader() throws Exception {
    String script =
        """
        for run in 1 2 3; do
          hql "range(${run}00000, ${run}50000) | map(n => {n: n}) | sink(file(\\"a.csv.gz\\").end)" &
        done
        wait
        zcat a.csv.gz | grep -c n
        zcat a.csv.gz | sort -u | wc -l
        """;
    assertEquals("1\n150001\n", shell.output(script));
  }

  @Test
  void secondRunIsRefusedAndARotatedFileIsFollowed() throws Exception {
    String script =
        """
        mkfifo in
        mkdir old
        hql 'source(stdin, Json) | sink(file("a.csv"))' < in &
        exec 3> in
        echo '{"n": 1}' >&3
        until [ -s a.csv ]; do sleep 0.05; done
        hql '[{n: 9}] | sink(file("a.csv"))' 2>&1 | head -1
        mv a.csv old/a.csv
        gzip old/a.csv
        echo '{"n": 2}' >&3
        exec 3>&-
        wait $!
        zcat old/a.csv.gz
        cat a.csv
        """;
    assertEquals(
        "evaluation failure: a.csv: another run is writing the file\nn\n1\nn\n2\n",
        shell.output(script));
  }

  @Test
  void moveCopiesToAnotherFileSystem() throws Exception {
    String script =
        """
        far=$(mktemp -d -p /dev/shm)
        trap 'rm -r "$far"' EXIT
        ln -s "$far" done
        umask 027
        for run in 1 2; do
          hql "[$run]"' | sink(rolling("open/a", rolling_hook = "move", rolling_hook_props = {to: "done"}), Lines)'
        done
        ls -A open
        ls -A done/
        stat -c %a done/a
        cat done/*
        """;
    assertEquals("a\na_000001\n640\n1\n2\n", shell.output(script));
  }

  @Test
  void sinkDoesNotDestroyItsInputUnderAnotherName() throws Exception {
    String script =
        """
        echo 1 > a.jsonl
        ln -s a.jsonl soft.jsonl
        ln a.jsonl hard.jsonl
        refused() { hql "$1" 2>&1 | grep -c 'own input\\|never end'; }
        refused 'tap(file("a.jsonl")) | sink(file("soft.jsonl"))'
        refused 'tap(file("a.jsonl")) | sink(file("hard.jsonl"))'
        refused 'source(stdin, Json) | sink(file("a.jsonl"))' < a.jsonl
        refused 'source(stdin, Json) | sink(file("a.jsonl").end)' < a.jsonl
        echo "holds $(cat a.jsonl)"
        """;
    assertEquals("1\n1\n1\n1\nholds 1\n", shell.output(script));
  }

  @Test
  void deniedPermissionLeavesTheOldFile() throws Exception {
    // Permissions bind root only once it gives up the capability that overrides them.
    String script =
        """
        plain=
        [ "$(id -u)" != 0 ] || plain='setpriv --bounding-set=-dac_override'
        mkdir shut
        echo 0 | tee locked.json > shut/a.json
        chmod a-w locked.json shut
        for path in locked.json shut/a.json; do
          $plain hql "1 | target(file(\\"$path\\"))" 2>&1 | head -1
        done
        chmod u+w shut
        cat locked.json shut/*
        """;
    assertEquals(
        """
        evaluation failure: locked.json: Permission denied (os error 13)
        evaluation failure: shut/a.json: Permission denied (os error 13)
        0
        0
        """,
        shell.output(script));
  }

  @Test
  void writeThatDoesNotFitLeavesTheOldFile() throws Exception {
    String script =
        """
        mkdir d && cd d
        echo 0 | tee a.json > b.jsonl
        hql 1 > /dev/null
        (
          ulimit -f 100
          hql 'range(0, 99999) | target(file("a.json"))' 2>&1 | head -1
          hql '["x".repeat(999999)] | sink(file("b.jsonl").end)' 2>&1 | head -1
        )
        ls -A
        cat a.json b.jsonl
        """;
    assertEquals(
        """
        evaluation failure: a.json: File too large (os error 27)
        evaluation failure: b.jsonl: File too large (os error 27)
        a.json
        b.jsonl
        0
        0
        """,
        shell.output(script));
  }

  @Test
  void signalDuringTargetLeavesTheOldFile() throws Exception {
    String script =
        """
        mkdir d && cd d
        mkfifo ../in
        echo 0 > a.json
        for signal in TERM KILL; do
          hql 'source(stdin, Json) | finite | target(file("a.json"))' < ../in &
          exec 3> ../in
          seq 50000 >&3
          until [ -e .hql-*.tmp ]; do sleep 0.05; done
          kill -$signal $!
          wait $! || echo "status $?"
          exec 3>&-
          echo "holds $(cat a.json), among $(ls -A | wc -l)"
        done
        """;
    assertEquals(
        "status 143\nholds 0, among 1\nstatus 137\nholds 0, among 2\n", shell.run(script).out());
  }

  @Test
  void programSavedOnWindowsRunsInTheCLocale() throws Exception {
    String script =
        """
        mkdir année
        echo thé > année/été.txt
        printf '\\357\\273\\277import io.env\\r\\nsource(file("été.txt"))\\r\\n| map(s => s + env.arg("x").unwrap_or(""))\\r\\n' > année/p.hql
        LC_ALL=C hql run année/p.hql --arg x=→
        """;
    assertEquals("[\"thé→\"]\n", shell.output(script));
  }

  @Test
  @Tag("slow")
  void sourceTooLargeForMemoryStreamsInAPlanAndOtherwisePointsToTap() throws Exception {
    Result result =
        shell.run(
            """
            seq 3000000 | sed 's/.*/{"n": &}/' > big.jsonl
            export HQL_JAVA_OPTIONS='-Xms48m -Xmn8m -Xmx48m'
            hql 'tap(file("big.jsonl")) | finite | size'
            hql 'source(file("big.jsonl")) | size'
            hql --plain 'source(file("big.jsonl")) | size'
            """);
    assertEquals(new Result(1, "3000000\n3000000\n", result.err()), result);
    assertTrue(result.err().endsWith("with `tap(…) | finite`\n"), result.err());
  }
}

package dev.hqlbook.tools.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.engine.Features;
import dev.hqlbook.tools.launch.ShellFixture.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged hql, driven as another engine would be. */
class EnginesIT {
  private static final String AT_THE_TOP = "cd \"$TOOLS/..\"; tools/bin/hql-book ";

  private ShellFixture shell;

  @BeforeEach
  void start(@TempDir Path directory) {
    shell = new ShellFixture(directory);
  }

  private static List<Example> examples() {
    return Book.read(Path.of("../book")).examples();
  }

  @Test
  @Tag("slow")
  void theWholeBookPassesThroughThePort() throws Exception {
    String report = shell.output(AT_THE_TOP + "test --port 'tools/bin/hql --jsonl'");
    assertTrue(report.endsWith("\n" + examples().size() + " passed, 0 failed\n"), report);
  }

  @Test
  @Tag("slow")
  void allThatACommandHasTheFeaturesForPasses() throws Exception {
    List<Example> all = examples();
    long able =
        all.stream()
            .filter(e -> Set.of(Features.LIVE, Features.EXTENDED).containsAll(e.needs()))
            .count();
    // Each of the book's commands starts a JVM.
    shell.waitingMinutes(40);
    String report =
        shell.output(AT_THE_TOP + "test --command tools/bin/hql --features live,extended");
    assertTrue(
        report.endsWith(able + " passed, 0 failed, " + (all.size() - able) + " skipped\n"), report);
  }

  @Test
  void smokeFindsNothingWrongWithThePort() throws Exception {
    String report = shell.output(AT_THE_TOP + "smoke --port 'tools/bin/hql --jsonl'");
    assertTrue(report.contains("ok    `faults` works\n") && report.endsWith(" 0 failed\n"), report);
  }

  @Test
  void thePortEndsAtALineThatIsNotJson() throws Exception {
    assertEquals(
        new Result(2, "", "hql: --jsonl: line 1 of the input is not JSON\n"),
        shell.run("echo hello | \"$TOOLS/bin/hql\" --jsonl"));
  }

  @Test
  void anOrdinaryRunLoadsNothingOfTheHarness() throws Exception {
    String classes = shell.output("HQL_JAVA_OPTIONS=-Xlog:class+load \"$TOOLS/bin/hql\" '1 + 1'");
    assertTrue(classes.contains("dev.hqlbook.cli.Cli"));
    assertFalse(classes.contains("dev.hqlbook.conformance"));
  }

  @Test
  void aRunThatIsStoppedLeavesNothingAndRecordsNothing() throws Exception {
    String script =
        """
        mkdir tmp && mkfifo started
        printf '```hql\\n1\\n```\\n' > a.md
        echo "echo \\$\\$ > '$PWD/started'; exec sleep 300" > engine.sh
        HQL_JAVA_OPTIONS=-Djava.io.tmpdir=tmp "$TOOLS/bin/hql-book" test a.md \\
          --command 'sh engine.sh' --baseline known.txt --update-baseline &
        read -r engine < started
        ls tmp | cut -d- -f1,2
        kill $!
        wait $! || echo $?
        kill -0 "$engine" || echo dead
        ls . tmp
        """;
    assertEquals(
        "Running a.md (a.md) on sh engine.sh\nhql-book\n143\ndead\n.:\na.md\nengine.sh\nstarted\ntmp\n\ntmp:\n",
        shell.run(script).out());
  }
}

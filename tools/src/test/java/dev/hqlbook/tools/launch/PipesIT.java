package dev.hqlbook.tools.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.tools.launch.ShellFixture.Result;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** {@code hql} between real pipes. A script waits for what it expects, never for a time. */
@EnabledOnOs(OS.LINUX)
class PipesIT {
  private ShellFixture shell;

  @BeforeEach
  void start(@TempDir Path directory) {
    shell = new ShellFixture(directory).firstOnPath(Path.of("bin"));
  }

  @Test
  void answersEachLineBeforeTheNextIsSent() throws Exception {
    String script =
        """
        mkfifo in
        hql 'source(stdin, Json) | tee copy = sink(file("copy.jsonl")) | take(2)' < in > result &
        exec 3> in
        echo 1 >&3
        until [ -s copy.jsonl ]; do sleep 0.05; done
        echo 2 >&3
        wait $!
        cat copy.jsonl result
        """;
    assertEquals("1\n2\n[1, 2]\n", shell.output(script));
  }

  @Test
  void closedOutputOfALiveRunFailsAndClosesFiles() throws Exception {
    String script =
        """
        yes 7 | { hql 'source(stdin, Json) | tee all = sink(file("a.jsonl.gz"))' 2> err || echo $? > status; } | head -1
        cat status
        gzip -t a.jsonl.gz
        """;
    assertEquals("7\n1\n", shell.output(script));
  }

  @Test
  void closedOutputOfAFiniteRunCompletesFiles() throws Exception {
    String script =
        """
        seq 500000 > in.jsonl
        { hql 'tap(file("in.jsonl")) | finite | tee all = sink(file("a.jsonl")) | sink(stdout, Json)'; echo $? > status; } | head -1
        cat status
        cmp in.jsonl a.jsonl
        """;
    assertEquals("1\n0\n", shell.output(script));
  }

  @Test
  void fullOutputIsAnError() throws Exception {
    for (String arguments : new String[] {"1", "'[1] | sink(stdout, Json)'", "--help"}) {
      Result result = shell.run("hql " + arguments + " > /dev/full");
      assertEquals(1, result.status());
      assertTrue(result.err().contains("<stdout>: No space left on device (os error 28)"));
    }
  }

  @Test
  void signalsFlushAndClose() throws Exception {
    // A shell starts background jobs with SIGINT ignored, which env undoes.
    String script =
        """
        mkfifo in out
        for signal in TERM INT; do
          env --default-signal=INT hql 'source(stdin, Json) | tee all = sink(file("a.jsonl.gz"))' < in > out &
          exec 3> in 4< out
          echo "\\"$signal\\"" >&3
          read -r echoed <&4
          kill -$signal $!
          wait $! || echo $?
          exec 3>&- 4<&-
          zcat a.jsonl.gz
        done
        """;
    assertEquals("143\n\"TERM\"\n130\n\"INT\"\n", shell.output(script));
  }

  @Test
  void signalFreesAWriteThatNobodyReads() throws Exception {
    String script =
        """
        mkfifo out
        yes 7 | hql 'source(stdin, Json) | tee all = sink(file("a.jsonl.gz"))' > out &
        exec 4< out
        read -r first <&4
        head -c 100000 <&4 > /dev/null
        kill $!
        wait $! || echo $?
        gzip -t a.jsonl.gz
        echo whole
        """;
    assertEquals("143\nwhole\n", shell.run(script).out());
  }

  @Test
  void signalFreesANamedPipeThatNobodyOpens() throws Exception {
    String script =
        """
        mkfifo ready unread.jsonl
        echo 1 | hql 'source(stdin, Json) | tee all = sink(file("a.jsonl.gz"))
        | tee seen = sink(stdout, Json) | sink(file("unread.jsonl"))' > ready &
        read -r line < ready
        kill $!
        wait $! || echo $?
        gzip -t a.jsonl.gz
        echo whole
        """;
    assertEquals("143\nwhole\n", shell.run(script).out());
  }

  @Test
  void closedInputIsAnError() throws Exception {
    Result result = shell.run("hql 'source(stdin, Json)' <&-");
    assertEquals(1, result.status());
    assertTrue(result.err().contains("<stdin>: Bad file descriptor (os error 9)"), result.err());
  }

  @Test
  void sinkSparesAFileThatIsBeingPipedIn() throws Exception {
    // The file is larger than the pipes, so cat still has it open at the first document.
    String script =
        """
        seq 500000 > a.jsonl
        refused() { hql "$1" 2>&1 | grep -c 'own input\\|never end'; }
        cat a.jsonl | refused 'source(stdin, Json) | sink(file("a.jsonl"))'
        cat a.jsonl | cat | refused 'source(stdin, Json) | sink(file("a.jsonl").end)'
        wc -l < a.jsonl
        cat a.jsonl | hql 'source(stdin, Json) | finite | reverse | sink(file("a.jsonl"))'
        head -1 a.jsonl
        """;
    assertEquals("1\n1\n500000\n500000\n", shell.output(script));
  }

  @Test
  void sinkSparesAFileThatAnUpstreamProgramHasYetToOpen() throws Exception {
    String script =
        """
        seq 500000 > a.jsonl
        echo 7 > b.jsonl
        cat a.jsonl b.jsonl | hql 'source(stdin, Json) | sink(file("b.jsonl"))' 2>&1 |
          grep -c 'own input'
        cat b.jsonl
        bash -c '{ seq 500000; :; } | hql "$0"; :' 'source(stdin, Json) | sink(file("b.jsonl"))' b.jsonl
        wc -l < b.jsonl
        """;
    assertEquals("1\n7\n500000\n", shell.output(script));
  }

  @Test
  void readsAndWritesPipesByName() throws Exception {
    String script =
        """
        mkfifo in.jsonl out.json
        echo 1 > in.jsonl &
        hql 'source(file("in.jsonl")) | target(file("out.json"))' &
        cat out.json
        wait $!
        [ -p out.json ]
        echo kept > log
        echo 2 | hql 'tap(file("/dev/stdin"), Json) | sink(file("/dev/stdout"), Json)' >> log
        cat log
        echo 'source(file("log"), Lines) | size' | hql run /dev/stdin
        """;
    assertEquals("[\n  1\n]\nkept\n2\n2\n", shell.output(script));
  }

  @Test
  void followsARealFileThroughRotation() throws Exception {
    String script =
        """
        mkfifo out
        echo old > app.log
        hql 'log = tap(file("app.log").end)
        "ready" | target(stdout, Text)
        log | sink(stdout, Text)' > out &
        exec 4< out
        next() { read -r line <&4; echo "$line"; }
        next
        echo appended >> app.log; next
        mv app.log app.log.1; echo rotated > app.log; next
        echo truncated and longer > app.log; next
        kill $!
        """;
    assertEquals("ready\nappended\nrotated\ntruncated and longer\n", shell.output(script));
  }

  @Test
  @Tag("slow")
  void longPipeFitsASmallHeap() throws Exception {
    String script =
        """
        export HQL_JAVA_OPTIONS='-Xms24m -Xmn8m -Xmx24m'
        yes '{"n": 1, "pad": "................................"}' | head -2000000 |
          hql 'source(stdin, Json) | tee all = sink(file("/dev/null"), Json) | finite | size'
        yes oops | head -200000 |
          hql --report collect 'source(stdin, Lines) | map(s => Data(s, Json))' 2>&1 | tail -1
        """;
    assertEquals(
        "2000000\n200000 diagnostics: 200000 failure, 0 error, 0 warning\n", shell.output(script));
  }
}

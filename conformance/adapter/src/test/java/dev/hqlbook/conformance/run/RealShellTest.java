package dev.hqlbook.conformance.run;

import static dev.hqlbook.conformance.ShellBook.BASH;
import static dev.hqlbook.conformance.ShellBook.SESSION;
import static dev.hqlbook.conformance.ShellBook.fences;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.conformance.Installed;
import dev.hqlbook.conformance.ShellBook;
import dev.hqlbook.conformance.bless.Blessing;
import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.EngineConfig;
import dev.hqlbook.conformance.book.Example;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real shells and chapter sessions, sound and broken. */
class RealShellTest {
  private static final String FINE = "$ echo a\na";

  @TempDir Path folder;

  private ShellBook book(String settings, String chapter) throws IOException {
    return ShellBook.of(folder, settings, chapter);
  }

  private ShellBook bookIn(String shell, String chapter) throws IOException {
    return book(setting(shell), chapter);
  }

  /** The setting for a shell that a machine may lack. */
  private static String setting(String shell) {
    Installed.assume(shell.split(" ", 2)[0]);
    return "shell = '" + shell + "'";
  }

  @ParameterizedTest
  @ValueSource(strings = {"sh", "bash", "zsh", "bash -o pipefail"})
  void stateLastsThroughOneTranscript(String shell) throws IOException {
    String first =
        """
        $ mkdir d && cd d; x='it'\\''s é'; f() { echo "$x"; }
        $ f; echo no >&2; (exit 3)
        it's é
        [stderr]
        no
        [exit 3]
        $ echo $?; pwd
        3
        $PWD/d
        $ cat > a.txt <<'END'
        don't $x
        END
        $ cat *.txt |
          tr a-z A-Z &&
          tool -c 'printf engine'
        DON'T $X
        engine
        [no newline]
        $ exec 2>/dev/null
        $ echo '> quiet'; echo lost >&2
        > quiet (esc)""";
    ShellBook book = bookIn(shell, fences(first, "$ echo \"[$x]\"; ls\n[]"));
    assertEquals("", book.failures());
    assertEquals("passed passed", book.kinds());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "exit; crash",
        "exec true; crash",
        "set -e && false; crash",
        "kill -9 $$; crash",
        "tool -c \"kill -SEGV \\$\\$\"; crash",
        "sleep 60; timeout",
        "yes; flood",
        "yes >&2; flood"
      })
  void brokenShellCostsItsExampleOrTheRestOfItsSession(String command, String kind)
      throws IOException {
    String chapter = fences(FINE, "$ " + command, FINE);
    Duration timeout = kind.equals("timeout") ? Duration.ofSeconds(2) : Runner.DEFAULT_TIMEOUT;
    ShellBook book = new ShellBook(book(BASH, chapter).root(), timeout);
    assertEquals("passed " + kind + " passed", book.kinds());
    book(SESSION, chapter);
    Files.writeString(folder.resolve("d.md"), fences(FINE));
    assertEquals("passed " + kind + " " + kind + " passed", book.kinds());
    assertEquals(chapter, book.blessed());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo $'a\\'b'\na'b",
        "echo \"$(echo \"it's\")\"\nit's",
        "echo \"`echo \"it's\"`\" \"${x:-\"it's\"}\" ${x:-(} ${#x} $#\nit's it's ( 0 0",
        "echo EOF # <<EOF\nEOF",
        "echo EOF;#it's |\nEOF",
        "echo '<<EOF'; echo EOF\n<<EOF\nEOF",
        "n=1; echo $((n<<n)); cat <<<n\n2\nn",
        "echo a \\&& wait # &&\na &",
        "echo $(echo a\n  echo b)\na b",
        "cat <<'1.x' <<-\"B B\" |\nit's\n1.x\n\t\"b\nB B\n  tr b c\n\"c",
        "true && # why\n\necho a\\\nb\nab",
        "cat <<E\n> a (esc)\n> E\na (esc) (esc)"
      })
  void commandEndsWhereTheShellEndsIt(String transcript) throws IOException {
    String text = "$ " + transcript;
    assertEquals("", book(BASH, fences(text)).failures());
    assertEquals("mismatch", book(BASH, fences(text + "\nEOF'\"")).kinds());
  }

  @ParameterizedTest
  @ValueSource(strings = {"sh", "bash", "zsh"})
  void functionsCannotReplaceTheCommandLoop(String shell) throws IOException {
    String transcript =
        """
        $ read() { echo mine; }; printf() { echo too; }; IFS=mi; false
        [exit 1]
        $ echo $?; read; printf; test -x "$TESTSHELL"
        1
        mine
        too""";
    String special = "$ eval() { true; }; return() { true; }\n$ false\n[exit 1]\n$ echo $?\n1";
    String chapter = shell.equals("sh") ? fences(transcript) : fences(transcript, special);
    assertEquals("", bookIn(shell, chapter).failures());
  }

  @ParameterizedTest
  @ValueSource(strings = {"sh", "bash", "zsh"})
  void blessRecordsNoCommandThatCouldNotRun(String shell) throws IOException {
    String chapter =
        fences(
            "$ no-such-tool\nold",
            "$ no-such-tool | cat\nold",
            "$ no-such-tool 2>/dev/null\nold",
            "$ /dev/null\nold",
            "$ for x in a; do\n  echo $x\ndone\na",
            "$ echo 'a\nold");
    assertEquals(chapter, bookIn(shell, chapter).blessed());
  }

  @Test
  void blessRecordsNoCommandThatDashWasDeniedInAPipeline() throws IOException {
    String chapter = fences("$ /dev/null | cat\nold");
    assertEquals(chapter, bookIn("dash", chapter).blessed());
  }

  @Test
  void blessSparesTheRestOfThatSessionButUpdatesAnErrorThatIsMeant() throws IOException {
    String chapter = fences("$ no-such-tool > f", "$ cat f\nprecious");
    assertEquals(chapter, book(SESSION, chapter).blessed());
    assertTrue(book(BASH, fences("$ no-such-tool\n[exit 127]")).blessed().contains("not found"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "true | passed",
        "f=$(echo b?g); printf x 1<>$f | mismatch",
        "truncate -s 1M b?g | mismatch",
        "ln -sf y l?nk | mismatch",
        "rm -r \"$PWD\" | mismatch"
      })
  void changeToALargeFileOrALinkIsSeen(String command, String kind) throws IOException {
    Files.createDirectory(folder.resolve("start"));
    Files.write(folder.resolve("start/bag"), new byte[100_000]);
    String setup = "<!-- setup: set -- l{i,}nk; ln -s x $1 -->\n\n";
    assertEquals(
        kind, book(SESSION + "fixtures = 'start'", setup + fences("$ " + command)).kinds());
  }

  @Test
  void filesThatVanishDuringTheAuditAreNoCrash() throws IOException {
    String churn = "while :; do mkdir t; touch t/{1..50}; rm -r t; done &";
    String chapter = fences("$ " + churn) + fences(FINE).repeat(100) + fences("$ kill $!; wait");
    assertEquals("", book(SESSION, chapter).failures());
  }

  @Test
  void blessOfALaterExampleAloneKnowsThatItsSessionWentWrong() throws IOException {
    String chapter = fences("$ echo new\nold", "$ no-such-tool > f", "$ cat f\nprecious");
    try (Runner runner = book(SESSION, chapter).runner()) {
      Blessing blessing = Blessing.apply(runner, runner.book().examples().subList(2, 3), 1);
      assertTrue(blessing.text().endsWith("c.md#top/2\n0 blessed, 0 unchanged, 1 not blessed\n"));
    }
    assertEquals(chapter, Files.readString(folder.resolve("c.md")));
  }

  @Test
  void refusalNamesTheLineAsItIsAfterTheRewrite() throws IOException {
    try (Runner runner = book(BASH, fences("$ seq 10", "$ no-such-tool")).runner()) {
      String text = Blessing.apply(runner, runner.book().examples(), 1).text();
      assertEquals("$ no-such-tool", Files.readAllLines(folder.resolve("c.md")).get(15));
      assertTrue(text.contains("the command at line 16 "), text);
    }
  }

  @Test
  void blessRecordsNoPathOfThisCheckout() throws IOException {
    String command = "$ echo $TESTDIR/in.txt $PWD";
    ShellBook book = book(BASH, fences(command));
    assertEquals(fences(command + "\n$TESTDIR/in.txt $PWD"), book.blessed());
    assertEquals("passed", book.kinds());
  }

  private String kindsOnGuest(String settings, String chapter) throws IOException {
    Files.writeString(folder.resolve("book.toml"), settings);
    Files.writeString(folder.resolve("c.md"), chapter);
    Book book = Book.read(folder);
    EngineConfig guest = EngineConfig.of("", EngineConfig.Kind.COMMAND, "echo guest", folder);
    try (Runner runner = new Runner(book, guest, Runner.DEFAULT_TIMEOUT)) {
      return book.examples().stream()
          .map(example -> runner.run(example).verdict().kind().label())
          .collect(Collectors.joining(" "));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "$ PATH=/usr/bin:/bin:$PATH\n$ seq 1\n1",
        "$ /usr/bin/seq 1 | cat\n1",
        "$ alias seq=/usr/bin/seq\n$ echo 'a|b' | X=1 seq 1 | cat\n1",
        "$ seq 1\nguest 1\n$ seq() { echo 1; }\n$ seq 1\n1"
      })
  void commandThatGoesPastAGuestEngineIsNoPass(String transcript) throws IOException {
    assertEquals("crash", kindsOnGuest("shell = 'sh'\ncommand = 'seq'", fences(transcript)));
  }

  @Test
  void commandThatNeedNotRunTheEngineIsNoCrash() throws IOException {
    String transcript =
        """
        $ echo seq 'a | seq b' >/dev/null; false && seq 1; true || seq 1
        $ true || seq 1
        $ seq 2>/dev/null < absent
        [exit 1]
        $ seq 1 >/dev/null &
        $ wait; seq=1
        $ seq () { :; }""";
    assertEquals("passed", kindsOnGuest(BASH + "command = 'seq'", fences(transcript)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"sh", "bash", "zsh"})
  void engineOutranksABuiltInOfItsName(String shell) throws IOException {
    String chapter = fences("$ printf a\nguest a", "$ printf 'a\\n'\na");
    assertEquals("passed mismatch", kindsOnGuest(setting(shell) + "\ncommand = 'printf'", chapter));
  }

  @Test
  void engineThatNoCommandCanReachIsRefused() throws IOException {
    assertEquals("crash", kindsOnGuest(BASH + "command = 'time'", fences("$ true")));
    BookException unset = assertThrows(BookException.class, () -> kindsOnGuest(BASH, fences(FINE)));
    assertTrue(unset.getMessage().contains("set `command`"));
  }

  @Test
  void shellThatIsNotPosixSaysSo() throws IOException {
    assertTrue(book("shell = 'true'", fences(FINE)).failures().contains("must be a POSIX shell"));
  }

  @Test
  void exitIsNoPassEvenWithTheExpectedStatus() throws IOException {
    assertEquals("crash", book(BASH, fences("$ exit 3\n[exit 3]")).kinds());
  }

  @Test
  void commandThatReadsInputGetsNoneAndSwallowsNoCommand() throws IOException {
    String reads = "$ cat\n$ read line\n[exit 1]\n$ tool\n$ echo a\n";
    assertEquals("passed mismatch", book(SESSION, fences(reads + "a", reads + "b")).kinds());
  }

  @Test
  void childThatIsLeftFailsAndDies() throws IOException {
    String left = "$ (sleep 300 & echo $! > \"$TESTDIR/pid\")";
    String ended = "$ sleep 300 &\n$ trap \"kill $!\" EXIT";
    String late = "$ trap 'echo late' EXIT";
    assertEquals("crash passed crash", book(BASH, fences(left, ended, late)).kinds());
    Path stat = Path.of("/proc", Files.readString(folder.resolve("pid")).strip(), "stat");
    assertFalse(Files.exists(stat) && !Files.readString(stat).contains(") Z "));
    assertEquals("passed crash", book(SESSION, fences(left, FINE)).kinds());
  }

  @Test
  void examplePickedAloneRunsAfterThoseBeforeIt() throws IOException {
    String chapter =
        "<!-- setup: n=1 -->\n\n# A\n\n"
            + fences("$ n=$((n * 2)); echo right\nwrong")
            + "<!-- setup: n=$((n + 1)) -->\n<!-- run: skip slow -->\n"
            + fences("$ n=0")
            + "<!-- setup: ls > before -->\n\n```text file=in/put\nx\n```\n\n"
            + fences("$ echo $n; cat before in/put\n3\nbefore\nx");
    assertEquals("mismatch skipped passed", book(SESSION, chapter).kinds());
    try (Runner runner = book(SESSION, chapter).runner()) {
      List<Example> last = runner.book().examples().subList(2, 3);
      for (int round = 0; round < 2; round++) {
        List<Result> results = runner.run(last, 2, result -> true);
        assertEquals(List.of(new Verdict.Passed()), results.stream().map(Result::verdict).toList());
      }
    }
  }

  @Test
  void sessionNeedsNoRealShell() throws IOException {
    String chapter = "<!-- setup: echo a > f -->\n" + fences("$ echo b >> f", "$ cat f\na\nb");
    assertEquals("passed passed", book("session = 'chapter'", chapter).kinds());
  }

  @Test
  void failedSetupIsNoPassAndUnusedSetupIsRefused() throws IOException {
    ShellBook book = book(SESSION, "<!-- setup: echo why; false -->\n" + fences(FINE, FINE));
    assertEquals("crash crash", book.kinds());
    assertTrue(book.failures().contains("the setup failed with status 1"));
    assertThrows(BookException.class, book(BASH, fences(FINE) + "<!-- setup: true -->\n")::run);
    assertEquals("passed", book("", "<!-- setup: by hand -->\n" + fences(FINE)).kinds());
  }

  @Test
  void strayFileFailsUnlessTheSessionHasNamedIt() throws IOException {
    String chapter =
        fences("$ mkdir d", "$ touch $(echo D | tr D d)/x", "$ touch $((6 * 7))", FINE);
    assertEquals("passed passed mismatch passed", book(SESSION, chapter).kinds());
  }

  @Test
  void engineThatDoesNotStartIsFoundThroughTheShell() throws IOException {
    ShellBook book =
        book(
            SESSION + "output = 'merged'", fences("$ tool -c 'echo a' | cat\na", "$ tool -c true"));
    try (Runner runner = book.runner()) {
      assertFalse(StartupCheck.of(runner, false).isPresent());
    }
    Path settings = folder.resolve("book.toml");
    Files.writeString(settings, Files.readString(settings).replace("'sh'", "'sh gone.sh'"));
    try (Runner runner = book.runner()) {
      assertTrue(StartupCheck.of(runner, false).orElseThrow().contains("gone.sh"));
    }
  }

  @Test
  void missingShellIsSaidOnce() throws IOException {
    BookException refusal =
        assertThrows(BookException.class, book("shell = 'no-such-shell'", fences(FINE))::run);
    assertTrue(refusal.getMessage().contains("no-such-shell"));
  }

  @Test
  void builtInInterpreterPointsToTheSetting() throws IOException {
    for (String command : List.of("ls *", "ls && ls", "ls 2> f", "grep a")) {
      BookException refusal =
          assertThrows(BookException.class, book("", fences("$ " + command))::run);
      assertTrue(refusal.getMessage().contains("shell = \"bash\""), command);
    }
  }
}

package dev.hqlbook.tools.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The tar.gz, unpacked in a path with spaces and reached through links. */
class DistributionIT {
  private static final String NAME = "hql-book-" + System.getProperty("project.version");

  private ShellFixture shell;

  @BeforeEach
  void unpack(@TempDir Path directory) throws Exception {
    shell = new ShellFixture(directory).with("NAME", NAME).with("TOP", "my tools/" + NAME);
    shell.output(
        """
        mkdir 'my tools'
        tar -xzf "$TOOLS/target/$NAME.tar.gz" -C 'my tools'
        ln -s "$TOP/bin/hql" "$TOP/bin/hql-book" .
        """);
  }

  @Test
  void hasOneTopFolderWithAllItsParts() throws Exception {
    assertEquals(NAME + "\n", shell.output("ls -A 'my tools'"));
    assertEquals(
        "hql\nhql-book\nhql-book.cmd\nhql.cmd\n", shell.output("LC_ALL=C ls \"$TOP/bin\""));
    shell.output(
        """
        diff -r "$TOOLS/../book" "$TOP/book"
        diff -r "$TOOLS/completions" "$TOP/completions"
        test -f "$TOP/LICENSE"
        """);
  }

  @Test
  void runsReadOnlyAndWritesNothing() throws Exception {
    // Permissions do not bind root, so root runs it as the user nobody.
    String script =
        """
        as=
        [ "$(id -u)" != 0 ] || as='setpriv --reuid=65534 --regid=65534 --clear-groups'
        chmod a+rx .
        chmod -R a-w "$TOP"
        trap 'chmod -R u+w "$TOP"' EXIT
        $as ./hql '1 + 1'
        ls "$TOP/lib" | grep -v 'jar$' || true
        """;
    assertEquals("2\n", shell.output(script));
  }

  @Test
  void keepsAClassArchiveAndSurvivesItsLoss() throws Exception {
    String script =
        """
        loads() {
          HQL_JAVA_OPTIONS=-Xlog:class+load:file=loads "$1" '1 + 1'
          grep -c 'HqlMain source: shared' loads || true
        }
        # Java 17 leaves classes from a path with a space out of an archive.
        mv "$TOP" first
        loads first/bin/hql
        mv first moved
        loads moved/bin/hql
        touch -t 200001010000 moved/lib/hql-book.jar
        loads moved/bin/hql
        """;
    assertEquals("2\n1\n2\n1\n2\n0\n", shell.output(script));
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(ints = {17, 25})
  void passesItsBundledBookOnJava(int version) throws Exception {
    Optional<Path> home = javaHome(version);
    assumeTrue(home.isPresent(), "no Java " + version + "; set JAVA_HOME_" + version);
    shell.with("JAVA_HOME", home.orElseThrow());
    String script =
        """
        ./hql '[{a: "é"}] | target(file("é.parquet"))' > /dev/null
        LC_ALL=C ./hql 'source(file("é.parquet")) | target(file("a.jsonl.zst"))' > /dev/null
        ./hql 'tap(file("a.jsonl.zst")) | sink(stdout, Json)'
        """;
    assertEquals("{\"a\":\"é\"}\n", shell.output(script));
    // The bundled book is the default where there is no Markdown.
    String report = shell.output("mkdir empty && cd empty && ../hql-book test");
    assertTrue(report.matches("(?s)(.*\n)?[1-9]\\d\\d+ passed, 0 failed\n"), report);
  }

  /**
   * From the variable JAVA_HOME_N, or else among the neighbours of the Java that runs the tests.
   */
  private static Optional<Path> javaHome(int version) throws IOException {
    String setting = System.getenv("JAVA_HOME_" + version);
    if (setting != null) {
      return Optional.of(Path.of(setting));
    }
    List<Path> homes;
    try (Stream<Path> all = Files.list(Path.of(System.getProperty("java.home")).getParent())) {
      homes = all.sorted().toList();
    }
    for (Path home : homes) {
      Path release = home.resolve("release");
      if (Files.exists(release)
          && Files.readString(release).contains("JAVA_VERSION=\"" + version)) {
        return Optional.of(home);
      }
    }
    return Optional.empty();
  }
}

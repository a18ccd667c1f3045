package dev.hqlbook.tools.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.tools.launch.ShellFixture.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real Maven builds, on a copy of the checkout and with a repository that is thrown away. */
@Tag("slow")
class EmbeddingIT {
  @TempDir Path directory;

  @Test
  void freshCheckoutBuildsItselfAndInstallsLibrariesThatAnotherProjectUses() throws Exception {
    String version = System.getProperty("project.version");
    ShellFixture shell =
        new ShellFixture(directory)
            .with("SHARED", System.getProperty("maven.repository"))
            .with("MAVEN_OPTS", "-Dmaven.repo.local=" + directory.resolve("repository"));
    // Links spare downloading everything again. Only our own group is the new repository's own.
    shell.output(
        """
        mkdir -p 'a checkout' repository/dev
        for group in "$SHARED"/*; do [ "$group" = "$SHARED/dev" ] || ln -s "$group" repository; done
        (cd "$TOOLS/.." && tar -cf - --exclude=target .mvn pom.xml reference conformance tools) | tar -xf - -C 'a checkout'
        """);

    Result first = shell.run("'a checkout/tools/bin/hql' '1 + 1'");
    assertEquals("2\n", first.out(), first.err());
    assertEquals("2\n", shell.output("'a checkout/tools/bin/hql' '1 + 1'"));
    // Classes there would pass for up to date, and never be linted.
    shell.output("test ! -e 'a checkout/reference/language/target/classes'");

    Result installed = shell.run("cd 'a checkout' && mvn -B -Dquick install");
    assertEquals(0, installed.status(), installed.out());
    for (String artifact : new String[] {"hql-reference", "hql-conformance"}) {
      for (String ending : new String[] {".jar", "-sources.jar", "-javadoc.jar"}) {
        Path folder =
            directory.resolve("repository/dev/hqlbook").resolve(artifact).resolve(version);
        assertTrue(
            Files.exists(folder.resolve(artifact + "-" + version + ending)), artifact + ending);
      }
    }

    Result used =
        shell.run("mv 'a checkout/tools/src/it/embedding' . && cd embedding && mvn -B test");
    assertEquals(0, used.status(), used.out());
    assertTrue(used.out().contains("Tests run: 3, Failures: 0, Errors: 0, Skipped: 0"), used.out());
    // Surefire shows a line as it was printed only if it came through System.out.
    assertTrue(used.out().lines().anyMatch("\"printed by HQL\""::equals), used.out());
    shell.output("find repository -type l -exec rm {} +");
  }
}

package dev.hqlbook.tools.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.hqlbook.tools.launch.ShellFixture.Result;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When a launcher builds, in a tiny checkout whose Maven counts calls and whose Java is cat. */
class RebuildIT {
  private static final String BUILT = "hql: building from source\n";

  private ShellFixture shell;

  @BeforeEach
  void makeCheckout(@TempDir Path directory) throws Exception {
    shell = new ShellFixture(directory).with("JAVA_HOME", directory.resolve("fake"));
    shell.firstOnPath(directory.resolve("fake/bin"));
    shell.output(
        """
        mkdir -p tools/src/main reference/language/src/main fake/bin
        cp -R "$TOOLS/bin" "$TOOLS/libexec" tools
        touch pom.xml tools/pom.xml reference/language/pom.xml tools/src/main/A.java
        printf '#!/bin/sh\\ncat\\n' > fake/bin/java
        cat > fake/bin/mvn <<'END'
        #!/bin/sh
        cat
        echo noise
        echo build >> builds
        [ ! -e broken ] || exit 1
        [ ! -e slow ] || sleep 1
        mkdir -p tools/target/lib
        touch tools/target/lib/stamp
        END
        chmod +x fake/bin/*
        """);
  }

  private Result launch() throws Exception {
    return shell.run("echo input | tools/bin/hql");
  }

  private void makeBuildOld() throws Exception {
    shell.output("find . -exec touch -t 200001010000 {} +");
  }

  @Test
  void buildsOnceAndLeavesBothStreamsToTheProgram() throws Exception {
    assertEquals(new Result(0, "input\n", BUILT), launch());
    assertEquals(new Result(0, "input\n", ""), launch());
  }

  @Test
  void buildsAgainAfterAnEditOrADeletion() throws Exception {
    launch();
    for (String change :
        new String[] {
          "touch tools/src/main/A.java",
          "rm tools/src/main/A.java",
          "touch pom.xml",
          "touch reference/language/src/main/B.java"
        }) {
      makeBuildOld();
      assertEquals("", launch().err());
      shell.output(change);
      assertEquals(BUILT, launch().err(), change);
    }
  }

  @Test
  void failedBuildRunsNothingAndIsTriedAgain() throws Exception {
    launch();
    makeBuildOld();
    shell.output("touch broken pom.xml");
    assertEquals(new Result(2, "", BUILT + "noise\nhql: the build failed\n"), launch());
    shell.output("rm broken");
    assertEquals(new Result(0, "input\n", BUILT), launch());
  }

  @Test
  void launchersStartedTogetherShareOneBuild() throws Exception {
    String script =
        "touch slow; for c in hql hql-book hql; do tools/bin/$c & done; wait; cat builds";
    assertEquals("build\n", shell.run(script).out());
  }

  /** Has Java count the archives that it makes, and print the one that it is given. */
  private void useArchivingJava() throws Exception {
    shell.output(
        """
        mkdir -p tools/target/lib
        touch tools/target/lib/stamp
        cat > fake/bin/java <<'END'
        #!/bin/sh
        for option; do
          case $option in
            -Xshare:dump) sleep 1; echo whole > jsa; echo dump >> "$JAVA_HOME/dumps" ;;
            -XX:SharedArchiveFile=/*) cat "${option#*=}" ;;
          esac
        done
        END
        touch -t 200001010000 fake/bin/java
        """);
  }

  @Test
  void twentyFirstLaunchesMakeOneArchive() throws Exception {
    useArchivingJava();
    shell.output("for i in $(seq 20); do tools/bin/hql & done; wait");
    assertEquals("whole\ndump\n", shell.output("tools/bin/hql; cat fake/dumps"));
  }

  @Test
  void damagedArchiveIsMadeAgain() throws Exception {
    useArchivingJava();
    launch();
    for (String damage : new String[] {"printf wh >", ": >", "rm"}) {
      shell.output("for a in tools/target/lib/*.jsa; do " + damage + " \"$a\"; done");
      assertEquals("whole\n", shell.output("tools/bin/hql"), damage);
    }
  }

  @Test
  void archiveLockOfADeadProcessIsTakenOver() throws Exception {
    useArchivingJava();
    launch();
    shell.output("for a in tools/target/lib/*.jsa; do rm $a; ln -s $$ ${a%.jsa}.lock; done");
    assertEquals("whole\n", shell.output("tools/bin/hql"));
  }

  @Test
  void lockOfADeadProcessIsTakenOver() throws Exception {
    shell.output("mkdir tools/target; ln -s $$ tools/target/build.lock");
    assertEquals(new Result(0, "input\n", BUILT), launch());
  }
}

package dev.hqlbook.tools.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.conformance.transcript.ShellWords;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs {@code hql-book} in this JVM. In its commands and output, {@code @} is the test's folder.
 */
abstract class InTerminal {
  @TempDir Path folder;
  final ByteArrayOutputStream printed = new ByteArrayOutputStream();

  Path write(String path, String text) throws IOException {
    Files.createDirectories(folder.resolve(path).getParent());
    return Files.writeString(folder.resolve(path), text);
  }

  int run(String line) {
    printed.reset();
    PrintStream stream = new PrintStream(printed, true, UTF_8);
    List<String> words =
        ShellWords.split(line).stream().map(w -> w.replace("@", folder.toString())).toList();
    return BookMain.run(words, new Terminal(stream, stream, false, false));
  }

  String output() {
    return printed.toString(UTF_8).replace(folder.toString(), "@");
  }

  void assertRun(int status, String part, String line) {
    assertEquals(status, run(line), this::output);
    assertTrue(output().contains(part), this::output);
  }

  void awaitOutput(String part) throws InterruptedException {
    while (!output().contains(part)) {
      Thread.sleep(10);
    }
  }
}

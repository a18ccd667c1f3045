package dev.hqlbook.conformance.engine.command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.conformance.engine.Engine;
import dev.hqlbook.conformance.engine.EngineFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@DisabledOnOs(OS.WINDOWS)
class CommandLineTest {
  @TempDir Path directory;

  @BeforeEach
  void layOut() throws IOException {
    Files.createDirectory(directory.resolve("bin"));
    Files.createFile(directory.resolve("main.py"));
    assertTrue(Files.createFile(directory.resolve("bin/go")).toFile().setExecutable(true));
  }

  @ParameterizedTest
  @CsvSource({
    "main.py, HERE/main.py",
    "./new.log, HERE/./new.log",
    "--script=main.py, --script=HERE/main.py",
    "@main.py, @HERE/main.py",
    "bin/*:main.py:/opt/x, HERE/bin/*:HERE/main.py:/opt/x",
    "--strict, --strict",
    "text/csv, text/csv",
    "'', ''"
  })
  void anArgumentThatNamesAFileKeepsItsMeaning(String typed, String passed) {
    assertEquals(
        List.of(directory + "/bin/go", passed.replace("HERE", directory.toString())),
        new EngineCommand(List.of("bin/go", typed), directory).anchored(Map.of()));
  }

  @Test
  void theEnginesOwnPathIsSearched() {
    assertEquals(
        directory.resolve("bin/go"),
        new EngineCommand(List.of("go"), directory).executable(Map.of("PATH", "/none:bin")));
  }

  @ParameterizedTest
  @CsvSource({
    "./none, does not exist",
    "../main.py, is not an executable file",
    "none, it is not on PATH",
    "go, write ./go for the file"
  })
  void aProgramThatCannotRunIsNamedWithTheCause(String program, String cause) {
    EngineCommand command = new EngineCommand(List.of(program), directory.resolve("bin"));
    Engine engine = new CommandEngine("", command, Map.of("PATH", "/none"));
    String reason = assertThrows(EngineFailure.class, engine::info).reason();
    assertTrue(reason.startsWith("cannot run " + program) && reason.endsWith(cause), reason);
  }
}

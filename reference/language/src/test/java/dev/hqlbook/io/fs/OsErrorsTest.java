package dev.hqlbook.io.fs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

class OsErrorsTest {
  private static final List<String> WORDING =
      List.of(
          "No such file or directory (os error 2)",
          "File exists (os error 17)",
          "Not a directory (os error 20)",
          "Is a directory (os error 21)",
          "Directory not empty (os error 39)",
          "Too many levels of symbolic links (os error 40)");

  @Test
  @EnabledOnOs(OS.LINUX)
  void onDisk(@TempDir Path folder) throws IOException {
    assertEquals(WORDING, faults(folder));
  }

  @Test
  void inMemory() throws IOException {
    try (FileSystem memory = Jimfs.newFileSystem(Configuration.unix())) {
      assertEquals(WORDING, faults(memory.getPath("/work")));
    }
  }

  private static List<String> faults(Path folder) throws IOException {
    Path file = Files.createFile(folder.resolve("file"));
    Path loop = Files.createSymbolicLink(folder.resolve("loop"), folder.resolve("loop"));
    return Stream.<Executable>of(
            () -> Files.size(folder.resolve("lost")),
            () -> Files.createFile(file),
            () -> Files.newDirectoryStream(file).close(),
            () -> Files.writeString(folder, "x"),
            () -> Files.delete(folder),
            () -> Files.size(loop))
        .map(action -> OsErrors.describe(assertThrows(IOException.class, action)))
        .toList();
  }
}

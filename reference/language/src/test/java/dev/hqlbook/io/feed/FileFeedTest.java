package dev.hqlbook.io.feed;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileFeedTest {
  @Test
  void aFileTruncatedDuringTheReadDoesNotPassForAShorterOne(@TempDir Path folder)
      throws IOException {
    Path file = Files.writeString(folder.resolve("a"), "1\n2\n");
    try (FileFeed feed = new FileFeed(file)) {
      assertEquals(2, feed.read(new byte[2], 0, 2));
      Files.writeString(file, "");
      assertThrows(IOException.class, () -> feed.read(new byte[2], 0, 2));
    }
  }
}

package dev.hqlbook.conformance.engine;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PathWorkspaceTest {
  private static final Bytes TEXT = Bytes.of("text");

  @TempDir Path outer;
  private Path inner;
  private PathWorkspace workspace;

  @BeforeEach
  void makeAnExampleNextToAFileOfTheUser() throws IOException {
    inner = Files.createDirectory(outer.resolve("example")).toRealPath();
    Files.writeString(outer.resolve("mine"), "mine");
    workspace = new PathWorkspace(inner);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"../mine", "a/../../mine", "OUTER/mine", "up/mine", "up/new", "link", "dangling"})
  void noPathLeadsOut(String written) throws IOException {
    String path = written.replace("OUTER", outer.toString());
    Files.createSymbolicLink(inner.resolve("up"), outer);
    Files.createSymbolicLink(inner.resolve("link"), outer.resolve("mine"));
    Files.createSymbolicLink(inner.resolve("dangling"), outer.resolve("new"));
    workspace.write("f", TEXT, false);
    List<Executable> attempts =
        List.of(
            () -> workspace.read(path),
            () -> workspace.list(path),
            () -> workspace.write(path, TEXT, true),
            () -> workspace.makeDirectory(path),
            () -> workspace.move("f", path),
            () -> workspace.move(path, "f"),
            () -> workspace.remove(path, true),
            () -> workspace.fill(Map.of(path, TEXT)));
    for (Executable attempt : attempts) {
      assertEquals(
          "Outside the example's directory", assertThrows(IOException.class, attempt).getMessage());
    }
    assertEquals(Map.of("f", TEXT), workspace.snapshot());
    workspace.clear();
    assertEquals(
        Map.of("example/", Bytes.EMPTY, "mine", Bytes.of("mine")),
        new PathWorkspace(outer.toRealPath()).snapshot());
  }

  @Test
  void aSnapshotGivesBackWhatWasFilledIn() throws IOException {
    Map<String, Bytes> files = Map.of("a/b/c", TEXT, "empty/", Bytes.EMPTY, "d", Bytes.EMPTY);
    workspace.fill(files);
    assertEquals(files, workspace.snapshot());
  }

  @Test
  void aSurveyReadsNeitherLargeNewFilesNorIgnoredOnes() throws IOException {
    Bytes large = Bytes.of(new byte[1 << 20]);
    Map<String, Bytes> before = Map.of("given", large, "a/empty/", Bytes.EMPTY);
    workspace.fill(before);
    assertEquals(before, workspace.survey(before, path -> false));

    workspace.fill(Map.of("made", large, "target/x/y", TEXT, "logs/1.log", TEXT));
    Map<String, Bytes> after = workspace.survey(before, path -> path.matches("target|.*log"));
    assertEquals(Set.of("given", "a/empty/", "made", "target/", "logs/1.log"), after.keySet());
    assertTrue(after.get("made").size() < 100);
    assertEquals(Bytes.EMPTY, after.get("logs/1.log"));
  }

  @Test
  void theWorkingDirectoryItselfStays() {
    assertThrows(IOException.class, () -> workspace.remove(".", true));
  }
}

package dev.hqlbook.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Paths that are URLs go through Hadoop's API, here to a file system that keeps them on the disk.
 */
class HadoopPathsTest {
  /** Serves {@code shelf://host/PATH} from {@code /PATH}. */
  public static final class Shelf extends RawLocalFileSystem {
    @Override
    public URI getUri() {
      return URI.create("shelf://host");
    }

    /** As in an object store, a file appears only once it is closed. */
    @Override
    public FSDataOutputStream create(org.apache.hadoop.fs.Path file, boolean overwrite) {
      return new FSDataOutputStream(
          new ByteArrayOutputStream() {
            @Override
            public void close() throws IOException {
              mkdirs(file.getParent());
              Files.write(pathToFile(file).toPath(), toByteArray());
            }
          },
          null);
    }
  }

  @TempDir Path folder;
  private String root;

  @BeforeEach
  void writeInput() throws IOException {
    LocalRun.CLUSTER.hadoop().set("fs.shelf.impl", Shelf.class.getName());
    root = "shelf://host" + folder;
    Files.createDirectory(folder.resolve("in"));
    Files.writeString(folder.resolve("in/a 1%.csv"), "k,n\na,1\nb,2\na,3\nc,4\n");
    Files.writeString(folder.resolve("in/b.csv"), "k,n\nb,5\n");
  }

  private DiskRun run(boolean parts, String program) {
    return DiskRun.of(Path.of("/"), parts, "import io.fs\n" + program.replace("ROOT", root));
  }

  @Test
  void filesFoldersAndGlobsAreRead() {
    String sum = ", Csv) | map(r => r.n) | sum";
    assertEquals("10\n", run(false, "source(file(\"ROOT/in/a 1%.csv\")" + sum).outputOfTasks());
    assertEquals("15\n", run(false, "source(folder(\"ROOT/in\")" + sum).outputOfTasks());
    assertEquals("5\n", run(false, "source(files(\"ROOT/*/b*.csv\")" + sum).outputOfTasks());
  }

  @Test
  void aFileIsWrittenAndReplaced() throws IOException {
    String read = "source(folder(\"ROOT/in\"), Csv) | map(r => r.k)";
    run(false, read + " | sink(file(\"ROOT/out.txt\"))").outputOfTasks();
    assertEquals("a\nb\na\nc\nb\n", Files.readString(folder.resolve("out.txt")));
    run(false, read + " | distinct | sink(file(\"ROOT/out.txt\"))").outputOfTasks();
    assertEquals("a\nb\nc\n", Files.readString(folder.resolve("out.txt")));
    run(false, read + " | size | target(file(\"ROOT/out.txt\"))").outputOfTasks();
    assertEquals("5\n", Files.readString(folder.resolve("out.txt")));
  }

  @Test
  void aFileIsWrittenInManyBatches() throws IOException {
    List<String> lines = IntStream.range(0, 100_000).mapToObj(n -> "line " + n).toList();
    Files.write(folder.resolve("long.txt"), lines);
    run(false, "source(file(\"ROOT/long.txt\"), Lines) | sink(file(\"ROOT/out.txt\"))")
        .outputOfTasks();
    assertEquals(lines, Files.readAllLines(folder.resolve("out.txt")));
  }

  @Test
  void partsAreWrittenAndReadBack() {
    run(true, "source(folder(\"ROOT/in\"), Csv) | sink(file(\"ROOT/out.parquet\"))")
        .outputOfTasks();
    assertEquals(
        "5\n", run(false, "source(folder(\"ROOT/out.parquet\"), Parquet) | size").outputOfTasks());
  }

  @Test
  void aMissingFileAndAnUnknownSchemeAreNamed() {
    String missing = run(false, "source(file(\"ROOT/no.csv\")) | size").errors();
    assertTrue(missing.contains("/no.csv: No such file or directory"), missing);
    String unknown = run(false, "source(file(\"nowhere://host/a.csv\")) | size").errors();
    assertTrue(unknown.contains("No FileSystem for scheme \"nowhere\""), unknown);
  }
}

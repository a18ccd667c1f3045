package dev.hqlbook.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code --parts}. */
class PartFilesTest {
  private static final String READ = "source(file(\"in.jsonl\"))";

  @TempDir Path folder;

  @BeforeEach
  void writeInput() throws IOException {
    Files.write(
        folder.resolve("in.jsonl"),
        IntStream.range(0, 200).mapToObj(n -> "{\"n\":" + n + "}").toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"jsonl JsonLines", "csv.gz Csv", "parquet Parquet"})
  void theFolderReadsBackAsTheValuesInOrder(String kind) throws IOException {
    String name = "out." + kind.split(" ", -1)[0];
    DiskRun.of(folder, true, READ + " | sort(r => desc(r.n)) | sink(file(\"" + name + "\"))")
        .outputOfTasks();

    List<String> parts =
        names(folder.resolve(name)).stream().filter(one -> one.startsWith("part-")).toList();
    assertEquals(4, parts.size(), parts.toString());
    assertEquals("part-0000000" + name.substring(3), parts.get(0));
    assertTrue(Files.exists(folder.resolve(name).resolve("_SUCCESS")));
    String back =
        "import io.fs\nsource(folder(\""
            + name
            + "\"), "
            + kind.split(" ", -1)[1]
            + ") | map(r => r.n) | sink(stdout, Lines)";
    assertEquals(
        IntStream.range(0, 200).mapToObj(n -> (199 - n) + "\n").collect(Collectors.joining()),
        DiskRun.of(folder, false, back).outputOfTasks());
  }

  @ParameterizedTest
  @ValueSource(strings = {READ, "tap(file(\"in.jsonl\"))"})
  void aFailedJobPublishesNothingAndSaysWhy(String read) throws IOException {
    DiskRun run =
        DiskRun.of(
            folder,
            true,
            "type R : Data { n : Int }\n"
                + read
                + " | R | map(r => {q: 1 / (r.n - 190)}) | sink(file(\"out.jsonl\"))");

    assertEquals(1, run.status());
    assertTrue(run.errors().startsWith("evaluation failure: division by zero"), run.errors());
    assertEquals(List.of("in.jsonl"), names(folder));
  }

  @Test
  void nothingIsReplaced() throws IOException {
    Files.writeString(folder.resolve("out.jsonl"), "precious");
    DiskRun run = DiskRun.of(folder, true, READ + " | sink(file(\"out.jsonl\"))");

    assertTrue(
        run.errors().startsWith("evaluation failure: out.jsonl: it exists already"), run.errors());
    assertEquals("precious", Files.readString(folder.resolve("out.jsonl")));
  }

  @Test
  void theDriverWritesAFolderOfOnePart() throws IOException {
    DiskRun.of(folder, true, READ + " | take(2) | sink(file(\"out.jsonl\"))").outputOfTasks();

    assertEquals(List.of("_SUCCESS", "part-0000000.jsonl"), names(folder.resolve("out.jsonl")));
    assertEquals(
        "{\"n\":0}\n{\"n\":1}\n", Files.readString(folder.resolve("out.jsonl/part-0000000.jsonl")));
  }

  private static List<String> names(Path folder) throws IOException {
    try (Stream<Path> all = Files.list(folder)) {
      return all.map(path -> path.getFileName().toString()).sorted().toList();
    }
  }
}

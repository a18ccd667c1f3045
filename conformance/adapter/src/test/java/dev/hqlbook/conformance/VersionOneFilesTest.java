package dev.hqlbook.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.Hql;
import dev.hqlbook.host.MemoryHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The files in {@code version-1/files} were written by release 0.1.0, with {@code write.hql}. */
class VersionOneFilesTest {
  private static final Path STORED = Path.of("src/test/resources/version-1/files");
  private static final String ROW = "type Row { id : Int, name : String, kg : Float }\n";
  private static final String ROWS =
      """
      {"id":1,"kg":0.11,"name":"Tern, \\"arctic\\""}
      {"id":2,"kg":1.5,"name":"Möwe\\n鴎"}
      {"id":3,"kg":-2.25,"name":"NO"}
      """;

  private MemoryHost host;

  @BeforeEach
  void copyTheFiles() throws IOException {
    MemoryHost.Builder builder = MemoryHost.builder();
    try (Stream<Path> files = Files.list(STORED)) {
      for (Path file : files.toList()) {
        builder.file(file.getFileName().toString(), Files.readAllBytes(file));
      }
    }
    host = builder.build();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "json",
        "jsonl",
        "jsonl.gz",
        "jsonl.zst",
        "yaml",
        "csv",
        "csv.gz",
        "tsv",
        "parquet"
      })
  void eachFormatOpensWhole(String extension) {
    assertEquals(ROWS, rowsOf("source(file(\"rows." + extension + "\"))"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"json", "jsonl", "jsonl.gz", "jsonl.zst", "yaml", "csv", "csv.gz", "tsv"})
  void eachTextFormatTakesAnAppend(String extension) {
    String file = "file(\"rows." + extension + "\")";
    run("[{id: 4, name: \"Skua\", kg: 0.5}] | sink(" + file + ".end)");
    assertEquals(
        ROWS + "{\"id\":4,\"kg\":0.5,\"name\":\"Skua\"}\n", rowsOf("source(" + file + ")"));
  }

  @Test
  void anArrayAndLinesOpenWhole() {
    assertEquals(ROWS, rowsOf("source(file(\"array.json\")) | of_type(List) | emit"));
    assertEquals("[\"1\", \"2\", \"3\"]\n", run("source(file(\"ids.txt\"))"));
  }

  @Test
  void aRollingSinkGoesOnWithTheSeriesAndItsManifest() {
    run(
        """
        [{id: 4, name: "Skua", kg: 0.5}] | sink(rolling("rolled.jsonl", rolling_count = 2,
          rolling_hook = "manifest", rolling_hook_props = {path: "manifest.jsonl"}), JsonLines)
        """);
    assertEquals(
        "[\"rolled.jsonl\", \"rolled_000001.jsonl\", \"rolled_000002.jsonl\"]\n",
        run("source(file(\"manifest.jsonl\")) | map(line => line.path)"));
    assertEquals(ROWS, rowsOf("source(files(\"rolled*.jsonl\")) | take(3)"));
  }

  private String rowsOf(String read) {
    return run(ROW + read + " | Row | sink(stdout, Json)");
  }

  private String run(String program) {
    int before = host.output().length();
    assertTrue(Hql.run(program, host), host::errors);
    return host.output().substring(before);
  }
}

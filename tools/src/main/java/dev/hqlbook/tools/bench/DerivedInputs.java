package dev.hqlbook.tools.bench;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;

/** The events in other forms, made from their JSON Lines. */
final class DerivedInputs {
  private DerivedInputs() {}

  /** Spreads the lines over a folder of gzip files, in order. */
  static void writePacked(BenchInput jsonl, int files, Path folder) throws IOException {
    jsonl.prepare();
    Files.createDirectories(folder);
    try (BufferedReader lines = Files.newBufferedReader(jsonl.path())) {
      for (long file = 0, line = 0; file < files; file++) {
        Path path = folder.resolve(String.format(Locale.ROOT, "%04d.jsonl.gz", file));
        try (Writer out =
            new OutputStreamWriter(
                new GZIPOutputStream(Files.newOutputStream(path)), StandardCharsets.UTF_8)) {
          for (; line < (file + 1) * jsonl.count() / files; line++) {
            out.write(lines.readLine() + "\n");
          }
        }
      }
    }
  }

  static void writeParquet(String hql, BenchInput jsonl, Path path) throws IOException {
    jsonl.prepare();
    run(
        new ProcessBuilder(
            hql, "tap(file(\"%s\")) | sink(file(\"%s\"), Parquet)".formatted(jsonl, path)));
  }

  /** The answer in the Parquet file that a run wrote. */
  static String documentsOfParquet(String hql, Path folder) throws IOException {
    run(
        new ProcessBuilder(hql, "tap(file(\"out.parquet\")) | sink(stdout, Json)")
            .directory(folder.toFile())
            .redirectOutput(folder.resolve(Contender.STDOUT).toFile()));
    return Documents.inOrder(folder);
  }

  private static void run(ProcessBuilder command) throws IOException {
    Process process = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(command.command() + " failed");
    }
  }
}

package dev.hqlbook.rule;

import dev.hqlbook.format.Format;
import dev.hqlbook.format.Formats;
import dev.hqlbook.io.Io;
import dev.hqlbook.io.NamedFile;
import dev.hqlbook.io.OsErrors;
import dev.hqlbook.io.Reading;
import dev.hqlbook.io.StandardInput;
import dev.hqlbook.value.Cursor;
import dev.hqlbook.value.Order;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One input of a rule's stream. A file is safe from the rule's sinks once it has a feeder.
 *
 * @param name what messages call it
 */
record Feeder(String name, Supplier<Cursor> documents) {
  static Feeder ofStandardInput(Io io, Set<String> keys) {
    Reading reading = new Reading(io, Formats.JSON, keys, null, null);
    return new Feeder(StandardInput.NAME, StandardInput.STDIN.tap(reading));
  }

  /** The file at {@code path}, or those of the directory there in name order. */
  static List<Feeder> ofPath(Io io, String path, Set<String> keys) {
    Path located = io.locate(path);
    if (!Files.isDirectory(located)) {
      return List.of(ofFile(io, path, keys));
    }
    try (Stream<Path> entries = Files.list(located)) {
      return entries
          .filter(Files::isRegularFile)
          .map(entry -> entry.getFileName().toString())
          .filter(name -> !name.startsWith("."))
          .sorted(Order::compareText)
          .map(name -> ofFile(io, path + (path.endsWith("/") ? "" : "/") + name, keys))
          .toList();
    } catch (IOException e) {
      throw OsErrors.failure(path, e);
    }
  }

  /** A string is no record, so a {@code .txt} or {@code .log} file is read as JSON too. */
  private static Feeder ofFile(Io io, String path, Set<String> keys) {
    Format implied = Formats.ofPath(path);
    Format format = implied == null || implied.givesStrings() ? Formats.JSON : implied;
    return new Feeder(path, NamedFile.of(path).tap(new Reading(io, format, keys, null, null)));
  }
}

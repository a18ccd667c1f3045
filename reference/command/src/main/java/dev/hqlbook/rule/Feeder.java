package dev.hqlbook.rule;

import dev.hqlbook.format.Format;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.io.Folder;
import dev.hqlbook.io.Io;
import dev.hqlbook.io.NamedFile;
import dev.hqlbook.io.ReadRequest;
import dev.hqlbook.io.StandardInput;
import dev.hqlbook.io.Tappable;
import dev.hqlbook.io.follow.FileEnd;
import dev.hqlbook.io.fs.PathValue;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.convert.Rules;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * One input file or stream of a rule. Creating a feeder protects its file from being overwritten by
 * the rule's sinks. See {@code book/sink/rules.md}.
 *
 * @param name what messages call it
 */
record Feeder(String name, Supplier<Cursor> documents) {
  static Feeder ofStandardInput(Io io, Set<String> keys) {
    ReadRequest reading =
        new ReadRequest(io, Formats.JSON, keys, null, Rules.NONE, null, true, false);
    return new Feeder(StandardInput.NAME, StandardInput.STDIN.tap(reading));
  }

  /** The file at {@code path}, or those of the directory there in name order. */
  static List<Feeder> ofPath(Io io, String path, Set<String> keys, boolean follows) {
    if (!Files.isDirectory(io.locate(path))) {
      return List.of(ofFile(io, path, keys, follows));
    } else if (follows) {
      throw SqlRule.refusal(path + ": --follow takes a file, not a directory");
    }
    return new Folder(new PathValue(path))
        .files(io).stream().map(file -> ofFile(io, file, keys, false)).toList();
  }

  /**
   * A feeder for one file. A {@code .txt} or {@code .log} file is read as JSON, since rules need
   * records.
   */
  private static Feeder ofFile(Io io, String path, Set<String> keys, boolean follows) {
    Format implied = Formats.ofPath(path);
    Format format = implied == null || implied.givesStrings() ? Formats.JSON : implied;
    Tappable file =
        follows ? new FileEnd(NamedFile.of(path), /* fromStart= */ true) : NamedFile.of(path);
    return new Feeder(
        path, file.tap(new ReadRequest(io, format, keys, null, Rules.NONE, null, true, false)));
  }
}

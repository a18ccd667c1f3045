package dev.hqlbook.io;

import dev.hqlbook.format.Format;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.format.rewrite.Rewriter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A write over a file that the program has read. See {@code book/io/rewriting.md}.
 *
 * @param endpoint the destination, with the old encoding and compression unless it states others
 */
record Rewrite(NamedFile endpoint, Rewriter rewriter) {
  /** Reads the old content, or gives null if the program has not read this file. */
  static @Nullable Rewrite of(NamedFile destination, Path file, WriteRequest writing)
      throws IOException {
    FilesRead.Read read = writing.io().filesRead().of(file, writing.format());
    if (read == null || !Files.isRegularFile(file)) {
      return null;
    }
    Runnable requireNoSkip =
        () -> {
          if (writing.io().wentPastFailure()) {
            throw destination.refusal(
                "the run went past errors, so rewriting the file would lose what was skipped;"
                    + " write another file");
          }
        };
    requireNoSkip.run();
    Rewriter.Check requireNoLoss =
        empties -> {
          requireNoSkip.run();
          if (writing.io().warnOfMisspeltKeys()) {
            throw destination.refusal(
                "a key looks misspelt, so the file is not rewritten; mend the key, or write"
                    + " another file");
          }
          String missing = empties ? writing.io().missingKey() : null;
          if (missing != null) {
            throw destination.refusal(
                "no document has the key `"
                    + missing
                    + "`, so the file is not emptied; mend the key, or write another file");
          }
        };
    NamedFile old = read.endpoint();
    NamedFile endpoint = destination.orAs(old.compression(), encodingToKeep(old, file));
    boolean keepsMark = destination.orAs(old.compression(), old.encoding()).isEncodedAs(old);
    Format format = writing.format();
    boolean keepsFormat =
        format.equals(read.format())
            || (format.isSameFormat(read.format()) && Formats.all().contains(format));
    if (!keepsFormat || !keepsMark || endpoint.compression() != old.compression()) {
      writing.io().filesRead().forget(file);
    }
    return new Rewrite(
        endpoint.writable(),
        Rewriter.of(format, read.format(), oldContent(old, file, format), keepsMark)
            .checking(requireNoLoss));
  }

  /** Of a binary file only the end is wanted, which a reader can seek if it knows the file. */
  private static FormatInput oldContent(NamedFile old, Path file, Format format)
      throws IOException {
    FormatInput content = old.input(Files.newInputStream(file));
    return format.isBinary() ? content.ofFile(file) : content;
  }

  /** Java reads UTF-16 in either byte order, but writes it big-endian. */
  private static Charset encodingToKeep(NamedFile old, Path file) throws IOException {
    if (!old.encoding().equals(StandardCharsets.UTF_16)) {
      return old.encoding();
    }
    try (InputStream raw = Files.newInputStream(file);
        InputStream bytes = old.compression().decompress(old.path(), raw)) {
      return bytes.read() == 0xFF ? Charset.forName("x-UTF-16LE-BOM") : old.encoding();
    }
  }
}

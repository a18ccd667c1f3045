package dev.hqlbook.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hqlbook.format.DocumentWriter;
import dev.hqlbook.format.Format;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.format.compression.Compression;
import dev.hqlbook.io.SinkOutputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;

/** How messages become the bytes of a file. See {@code book/sink/file-types.md}. */
record FileEncoding(FileType type, Format format, Compression compression) {
  /** What a rule's {@code fileType}, {@code format} and path ask for. */
  static Format formatOfRule(PropertyReader properties, String path) {
    String type = properties.choice("fileType", List.of("lines", "json", "csv", "parquet"));
    String stated = properties.choice("format", List.of("json", "delimited", "parquet"));
    String format = stated.isEmpty() ? "json" : stated;
    String needed = type.equals("csv") ? "delimited" : type.equals("json") ? "json" : format;
    boolean guarded = properties.flag("spreadsheet", false);
    if (guarded && !format.equals("delimited")) {
      throw properties.refusal("spreadsheet", "needs the format delimited, not " + format);
    }
    if (!format.equals(needed)) {
      throw properties.refusal(
          "fileType", type + " needs the format " + needed + ", not " + format);
    }
    if (type.equals("parquet")
        || format.equals("parquet")
        || path.toLowerCase(Locale.ROOT).endsWith(".parquet")) {
      return Formats.PARQUET.preferringDoubles();
    } else if (format.equals("delimited")) {
      return Formats.CSV
          .withHeader(properties.flag("hasHeader", false) && type.equals("csv"))
          .withSpreadsheet(guarded);
    }
    return type.equals("json") ? Formats.JSON : Formats.JSON_LINES;
  }

  /** The encoding in {@code format}, as the other properties adjust it. */
  static FileEncoding of(PropertyReader properties, String path, Format format) {
    String stated = properties.choice("compression", List.of("gzip", "zstd", "none"));
    Compression named = Compression.named(stated);
    Compression compression = named != null ? named : Compression.ofPath(path);
    String delimiter = properties.text("delimiter");
    if (format.isDelimited()) {
      if (delimiter.chars().anyMatch(c -> c == '"' || c == '\r' || c == '\n')) {
        throw properties.refusal("delimiter", "must not hold a quote or a line break");
      }
      Format delimited = delimiter.isEmpty() ? format : format.withDelimiter(delimiter);
      boolean lines = properties.has("format") && !properties.text("fileType").equals("csv");
      return new FileEncoding(
          lines ? FileType.DELIMITED_LINES : FileType.CSV, delimited, compression);
    } else if (format.isBinary()) {
      if (compression != Compression.NONE) {
        throw properties.refusal(
            "compression", "does not go with " + format.name() + ", which has its own");
      }
      return new FileEncoding(FileType.BINARY, format, compression);
    }
    return new FileEncoding(
        format.equals(Formats.JSON) ? FileType.JSON : FileType.LINES, format, compression);
  }

  /** The same file, of ready-made lines of text. */
  FileEncoding ofText() {
    return new FileEncoding(FileType.LINES, Formats.LINES, compression);
  }

  /** Whether a message that is not sent singly is written as a list of one. */
  boolean holdsBatches() {
    return format.equals(Formats.JSON_LINES);
  }

  boolean hasHeader() {
    return format.hasHeader();
  }

  /** In a JSON array, each batch but the first starts with a comma. */
  SinkOutputStream.Layout layout() {
    boolean array = type == FileType.JSON;
    return new SinkOutputStream.Layout(
        compression,
        UTF_8,
        array ? "]" : "",
        array ? 1 : 0,
        format.isBinary(),
        /* shared= */ false);
  }

  /** A writer of one file. A table has these columns, or if there are none its first row's. */
  DocumentWriter writer(OutputStream out, List<String> columns) {
    if (type == FileType.JSON) {
      return Formats.JSON.arrayWriter(out);
    }
    return format.writer(out, columns);
  }
}

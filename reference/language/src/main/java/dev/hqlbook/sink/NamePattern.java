package dev.hqlbook.sink;

import dev.hqlbook.format.compression.Compression;
import java.util.function.ObjLongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Names the files of one path, by a sequence number or a timestamp: their <em>mark</em>. See {@code
 * book/sink/rolling.md}.
 */
enum NamePattern {
  /** The path itself, and then the path with a number. */
  NONE,
  PREFIX,
  SUFFIX;

  private static final int DIGITS = 6;
  private static final Pattern NUMBER = Pattern.compile("_x*+(\\d{6,18}+)");
  private static final Pattern LEADING_STAMP = Pattern.compile("^(\\d{13})-");
  private static final Pattern STAMP = Pattern.compile("-(\\d{13})");

  /** The mark to try after {@code previous}, which is -1 before a path's first file. */
  long next(long previous, long now) {
    return this == NONE ? previous + 1 : Math.max(previous + 1, now);
  }

  /** The name of the file of {@code path} that has this number or stamp. */
  String name(String path, long mark) {
    int base = Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1;
    int extension = extension(path, base, path.length());
    return switch (this) {
      case PREFIX -> insert(path, base, mark + "-");
      case SUFFIX -> insert(path, extension, "-" + mark);
      case NONE -> {
        // Before both extensions of `a.csv.gz`, so that they still tell how to read the file.
        boolean packed = Compression.ofPath(path) != Compression.NONE;
        yield mark == 0
            ? path
            : insert(path, packed ? extension(path, base, extension) : extension, number(mark));
      }
    };
  }

  /** The inverse of {@link #name}: gives each plain name and mark that make {@code file}. */
  void parse(String file, ObjLongConsumer<String> found) {
    Matcher mark = (this == NONE ? NUMBER : this == PREFIX ? LEADING_STAMP : STAMP).matcher(file);
    while (mark.find()) {
      String plain = file.substring(0, mark.start()) + file.substring(mark.end());
      long value = Long.parseLong(mark.group(1));
      if (name(plain, value).equals(file)) {
        found.accept(plain, value);
      }
    }
  }

  /** Pads a number, with an {@code x} for each extra digit so that names stay in order. */
  private static String number(long mark) {
    String digits = Long.toString(mark);
    int extra = digits.length() - DIGITS;
    return "_" + (extra > 0 ? "x".repeat(extra) : "0".repeat(-extra)) + digits;
  }

  /** Where the last extension before {@code end} starts. A name's leading dot starts none. */
  private static int extension(String path, int base, int end) {
    int dot = path.lastIndexOf('.', end - 1);
    return dot > base ? dot : end;
  }

  private static String insert(String path, int at, String text) {
    return path.substring(0, at) + text + path.substring(at);
  }
}

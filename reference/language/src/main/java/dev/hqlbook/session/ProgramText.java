package dev.hqlbook.session;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Source;
import dev.hqlbook.io.fs.OsErrors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads the text of a program, a module or a configuration file, which is UTF-8. */
public final class ProgramText {
  private static final int MOST_BYTES = 64 << 20;

  private ProgramText() {}

  static Source read(String origin, Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return new Source(origin, read(origin, in));
    } catch (IOException e) {
      throw OsErrors.failure(origin, e);
    }
  }

  /** The text as it was saved. A failure's message starts with {@code origin}. */
  public static String read(String origin, InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(MOST_BYTES + 1);
    if (bytes.length > MOST_BYTES) {
      String message = origin + ": a program is at most " + (MOST_BYTES >> 20) + " MiB";
      throw new Failure(Kind.LIMIT_EXCEEDED, message);
    }
    ByteBuffer rest = ByteBuffer.wrap(bytes);
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(rest).toString();
    } catch (CharacterCodingException e) {
      int line = 1;
      for (int i = 0; i < rest.position(); i++) {
        line += bytes[i] == '\n' ? 1 : 0;
      }
      String message = origin + ": not UTF-8 text at line " + line + "; save it as UTF-8";
      throw new Failure(Kind.IO_FAILURE, message);
    }
  }
}

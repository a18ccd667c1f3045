package dev.hqlbook.io.fs;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Words an {@code IOException} as Linux does, whichever file system threw it. */
public final class OsErrors {
  /** An error number, its text, and the phrases by which other systems say the same. */
  private record Known(int number, String text, List<String> phrases) {
    Known(int number, String text, String... phrases) {
      this(number, text, List.of(phrases));
    }
  }

  private static final Known BROKEN_PIPE =
      new Known(32, "Broken pipe", "pipe is being closed", "pipe has been ended");

  private static final List<Known> KNOWN =
      List.of(
          new Known(1, "Operation not permitted"),
          new Known(2, "No such file or directory"),
          new Known(5, "Input/output error"),
          new Known(9, "Bad file descriptor"),
          new Known(13, "Permission denied"),
          new Known(16, "Device or resource busy"),
          new Known(17, "File exists"),
          new Known(20, "Not a directory"),
          new Known(21, "Is a directory", "not a regular file"),
          new Known(24, "Too many open files"),
          new Known(27, "File too large"),
          new Known(28, "No space left on device", "out of disk space", "not enough space"),
          new Known(30, "Read-only file system"),
          BROKEN_PIPE,
          new Known(36, "File name too long"),
          new Known(39, "Directory not empty"),
          new Known(40, "Too many levels of symbolic links"),
          new Known(122, "Disk quota exceeded"));

  private OsErrors() {}

  /** The failure {@code NAME: No such file or directory (os error 2)}, or the like. */
  public static Failure failure(String name, IOException cause) {
    return new Failure(Kind.IO_FAILURE, name + ": " + describe(cause));
  }

  /** The same, for a fault that left a decoder. */
  public static Failure failure(String name, UncheckedIOException wrapped) {
    return failure(name, Objects.requireNonNull(wrapped.getCause()));
  }

  /** The cause alone, with no path. */
  public static String describe(IOException cause) {
    Known known = known(cause);
    return known == null ? reason(cause) : known.text + " (os error " + known.number + ")";
  }

  /** Java gives no error number, so the operating system's text has to stand for it. */
  private static @Nullable Known known(IOException cause) {
    String lower = reason(cause).toLowerCase(Locale.ROOT);
    for (Known known : KNOWN) {
      if (lower.contains(known.text.toLowerCase(Locale.ROOT))
          || known.phrases.stream().anyMatch(lower::contains)) {
        return known;
      }
    }
    return null;
  }

  /** Whether the reader of a pipe has gone. */
  public static boolean isBrokenPipe(IOException cause) {
    return BROKEN_PIPE.equals(known(cause));
  }

  private static String reason(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return "No such file or directory";
    } else if (cause instanceof AccessDeniedException) {
      return "Permission denied";
    } else if (cause instanceof FileAlreadyExistsException) {
      return "File exists";
    } else if (cause instanceof NotDirectoryException) {
      return "Not a directory";
    } else if (cause instanceof ClosedChannelException) {
      return "the run was stopped while nobody was reading";
    } else if (cause instanceof DirectoryNotEmptyException) {
      return "Directory not empty";
    }
    String said = cause instanceof FileSystemException e ? e.getReason() : cause.getMessage();
    return said == null ? "Input/output error" : said;
  }
}

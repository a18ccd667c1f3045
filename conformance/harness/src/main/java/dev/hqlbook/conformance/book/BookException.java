package dev.hqlbook.conformance.book;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/**
 * An error in the user's input: a book, its configuration, a baseline or a report. It is printed as
 * its message, without a stack trace.
 */
public final class BookException extends RuntimeException {
  /** A fault that has no place in a file. */
  public BookException(String message) {
    super(message, null, false, false);
  }

  /** A fault at a line, counted from 1. */
  public BookException(Path file, int line, String cause) {
    this(file + ":" + line + ": " + cause);
  }

  /** A file that could not be read or written. */
  public static BookException of(Path file, IOException cause) {
    String reason = cause.getMessage();
    if (cause instanceof NoSuchFileException) {
      reason = "no such file or directory";
    } else if (cause instanceof AccessDeniedException) {
      reason = "permission denied";
    } else if (cause instanceof CharacterCodingException) {
      reason = "not UTF-8; save it in that encoding";
    } else if (cause instanceof FileSystemException other) {
      reason = other.getReason() == null ? other.getFile() + " is in the way" : other.getReason();
    }
    return new BookException(file + ": " + reason);
  }
}

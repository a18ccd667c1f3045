package dev.hqlbook.io;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.host.FileOutput;
import dev.hqlbook.io.fs.AccessRights;
import dev.hqlbook.io.fs.Directories;
import dev.hqlbook.io.fs.OsErrors;
import dev.hqlbook.runtime.Guard;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Replaces a file atomically: writes a temporary file beside it, and renames that over it. Closing
 * without a rename removes the temporary file. See {@code book/io/writing.md}.
 */
final class AtomicReplacement implements Closeable {
  private final Io io;
  private final Path file;
  private final String name;
  private final Path temporary;
  private @Nullable FileOutput out;
  private boolean begun;

  AtomicReplacement(Io io, Path file, String name) {
    this.io = io;
    this.file = file;
    this.name = name;
    this.temporary = Directories.temporaryBeside(file);
  }

  Path temporary() {
    return temporary;
  }

  /** The stream for the new content. It is closed with this. */
  FileOutput open() throws IOException {
    io.ledger().requireUnwritten(file, name);
    if (Files.notExists(Objects.requireNonNull(file.getParent()))) {
      throw new Failure(Kind.IO_FAILURE, name + ": the directory " + folder() + " does not exist");
    }
    // A link that still stands is part of a loop, and the check of access then says so.
    if (!Files.exists(file) && !Files.isSymbolicLink(file)) {
      out = io.host().write(temporary, StandardOpenOption.CREATE_NEW, APPEND);
      begun = true;
      return out;
    }
    // Renaming asks only the folder, but whoever made the file read-only meant it.
    file.getFileSystem().provider().checkAccess(file, AccessMode.WRITE);
    try {
      AccessRights.createPrivate(temporary);
    } catch (IOException e) {
      Failure failure = OsErrors.failure(name, e);
      boolean shut = e instanceof AccessDeniedException || !Files.isWritable(file.getParent());
      throw shut
          ? failure.with(Note.HELP, "an atomic write needs a temporary file in the same directory")
          : failure;
    }
    begun = true;
    out = io.host().write(temporary, APPEND);
    AccessRights.copy(io.host(), file, temporary);
    return out;
  }

  /** Syncs the new content, and puts it in the file's place. */
  void commit() throws IOException {
    FileOutput written = Objects.requireNonNull(out);
    written.sync();
    written.close();
    rename();
  }

  /** Puts the new content, which the caller has synced, in the file's place. */
  void rename() {
    Guard.poll();
    if (Files.isRegularFile(file) && io.host().isClaimed(file)) {
      throw OpenFile.inUse(name);
    }
    io.ledger().replace(file, name);
    try {
      Files.move(temporary, file, ATOMIC_MOVE, REPLACE_EXISTING);
    } catch (IOException e) {
      throw new Failure(
              Kind.IO_FAILURE,
              name + ": the new file cannot be renamed over it: " + OsErrors.describe(e))
          .with(
              Note.HELP,
              "a bind-mounted file, or another user's in a sticky directory, cannot be replaced"
                  + " atomically; mount its directory instead, or write another file and copy that");
    }
    begun = false;
    Directories.sync(file.resolveSibling(""));
  }

  @Override
  public void close() throws IOException {
    try {
      if (out != null) {
        out.close();
      }
    } finally {
      if (begun) {
        Files.deleteIfExists(temporary);
      }
    }
  }

  private String folder() {
    int slash = name.lastIndexOf('/');
    if (slash < 0 || Files.isSymbolicLink(io.locate(name))) {
      return String.valueOf(file.getParent());
    }
    return (name.startsWith("/") || name.startsWith("./") ? "" : "./") + name.substring(0, slash);
  }
}

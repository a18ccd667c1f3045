package dev.hqlbook.io;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.host.FileOutput;
import dev.hqlbook.host.Guard;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** A file's new content, written beside it and renamed over it, or else removed. */
final class Replacement implements Closeable {
  private final Io io;
  private final Path file;
  private final String name;
  private final Path temporary;
  private @Nullable FileOutput out;
  private boolean begun;

  Replacement(Io io, Path file, String name) {
    this.io = io;
    this.file = file;
    this.name = name;
    long unique = ThreadLocalRandom.current().nextLong();
    this.temporary = file.resolveSibling(".hql-" + Long.toHexString(unique) + ".tmp");
  }

  /** The stream for the new content. It is closed with this. */
  FileOutput open() throws IOException {
    io.ledger().requireReplaceable(file, name);
    if (Files.notExists(Objects.requireNonNull(file.getParent()))) {
      throw new Failure(Kind.IO_FAILURE, name + ": the directory " + folder() + " does not exist");
    }
    // A link that still stands is part of a loop, and this check then says so.
    boolean exists = Files.exists(file) || Files.isSymbolicLink(file);
    if (exists) {
      // Renaming asks only the folder, but whoever made the file read-only meant it.
      file.getFileSystem().provider().checkAccess(file, AccessMode.WRITE);
    }
    begun = true;
    if (exists && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      PosixFileAttributes old = Files.readAttributes(file, PosixFileAttributes.class);
      // Private from the start, so that nobody opens it who could not open the old file.
      Files.createFile(
          temporary,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      out = io.host().write(temporary);
      resemble(old);
    } else {
      out = io.host().write(temporary, StandardOpenOption.CREATE_NEW);
    }
    return out;
  }

  /** Puts the new content in the file's place. */
  void commit() throws IOException {
    FileOutput written = Objects.requireNonNull(out);
    written.sync();
    written.close();
    rename();
  }

  /** Puts the content so far in the file's place, where writing then goes on. */
  void publish() throws IOException {
    if (begun) {
      Objects.requireNonNull(out).sync();
      rename();
    }
  }

  private void rename() throws IOException {
    if (!begun) {
      return;
    }
    Guard.poll();
    io.ledger().replace(file, name);
    Files.move(
        temporary, file, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
    begun = false;
    try (FileChannel folder = FileChannel.open(Objects.requireNonNull(file.getParent()))) {
      folder.force(true);
    } catch (IOException unsupported) {
      // Not every system syncs a folder. Either name still leads to a whole file.
    }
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

  private void resemble(PosixFileAttributes old) throws IOException {
    PosixFileAttributeView view =
        Files.getFileAttributeView(temporary, PosixFileAttributeView.class);
    try {
      view.setGroup(old.group());
      view.setOwner(old.owner());
    } catch (IOException notPermitted) {
      // Only the administrator may give a file away.
    }
    view.setPermissions(old.permissions());
  }

  private String folder() {
    int slash = name.lastIndexOf('/');
    if (slash < 0 || Files.isSymbolicLink(io.locate(name))) {
      return String.valueOf(file.getParent());
    }
    return (name.startsWith("/") || name.startsWith("./") ? "" : "./") + name.substring(0, slash);
  }
}

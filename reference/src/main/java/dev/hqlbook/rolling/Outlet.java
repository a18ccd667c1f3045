package dev.hqlbook.rolling;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.format.Compression;
import dev.hqlbook.host.FileOutput;
import dev.hqlbook.host.Host;
import dev.hqlbook.io.Links;
import dev.hqlbook.io.OsErrors;
import dev.hqlbook.io.WholeWrites;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The stream into one file, which holds a descriptor only while it is in use. A write that fails is
 * a {@link Failure} that names the file, and nothing is written after it.
 */
final class Outlet extends OutputStream {
  private final Host host;
  private final Descriptors descriptors;
  private final Compression compression;
  final Path path;
  final String name;

  /** Whether it is a pipe or a device. */
  final boolean special;

  private @Nullable FileOutput file;
  private @Nullable OutputStream member;
  private boolean broken;

  Outlet(Host host, Descriptors descriptors, Compression compression, Path path, String name) {
    this.host = host;
    this.descriptors = descriptors;
    this.compression = compression;
    this.path = path;
    this.name = name;
    this.special = Links.isSpecial(path);
  }

  /** Makes the file, or empties it, as {@code options} say. */
  void create(OpenOption... options) throws IOException {
    descriptors.use(this);
    try {
      file = host.write(path, options);
    } catch (IOException e) {
      descriptors.forget(this);
      throw e;
    }
  }

  boolean isBroken() {
    return broken;
  }

  @Override
  public void write(int unit) {
    write(new byte[] {(byte) unit}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    if (broken) {
      // A writer may try to end its format while the first failure unwinds it.
      return;
    }
    try {
      FileOutput open = open();
      if (member == null) {
        member = compression.compress(special ? open : new WholeWrites(open));
      }
      member.write(bytes, offset, length);
    } catch (IOException e) {
      throw fail(e);
    } catch (Failure ofTheFileThatMadeRoom) {
      drop();
      throw ofTheFileThatMadeRoom;
    }
  }

  /** Pushes out what the compressor holds. It costs some compression, so it is not a flush. */
  void push() {
    try {
      if (member != null) {
        member.flush();
      }
    } catch (IOException e) {
      throw fail(e);
    }
  }

  /** Gives the descriptor back. A later write goes on where this one ended. */
  void release() {
    descriptors.forget(this);
    try {
      endMember();
      closeFile();
    } catch (IOException e) {
      throw fail(e);
    }
  }

  /** Ends the file, and returns once it is on the disk. */
  @Override
  public void close() {
    try {
      endMember();
      // A device or a pipe cannot be synced.
      if (!special) {
        open().sync();
      }
    } catch (IOException e) {
      throw fail(e);
    }
    release();
  }

  /** Gives the file up, and words the cause. */
  Failure fail(IOException cause) {
    drop();
    return OsErrors.failure(name, cause);
  }

  private FileOutput open() throws IOException {
    descriptors.use(this);
    if (file == null) {
      file = host.write(path, WRITE, APPEND);
    }
    return file;
  }

  private void endMember() throws IOException {
    if (member != null) {
      member.close();
      member = null;
    }
  }

  private void closeFile() throws IOException {
    FileOutput open = file;
    file = null;
    if (open != null) {
      open.close();
    }
  }

  private void drop() {
    broken = true;
    descriptors.forget(this);
    member = null;
    try {
      closeFile();
    } catch (IOException second) {
      // The first fault is the one to report.
    }
  }
}

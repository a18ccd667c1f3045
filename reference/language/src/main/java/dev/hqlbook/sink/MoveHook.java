package dev.hqlbook.sink;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.hqlbook.host.FileOutput;
import dev.hqlbook.host.Host;
import dev.hqlbook.io.fs.AccessRights;
import dev.hqlbook.io.fs.Directories;
import dev.hqlbook.rolling.ClosedFile;
import dev.hqlbook.rolling.Properties;
import dev.hqlbook.rolling.RollingHook;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The hook {@code move}: moves each file into the directory {@code to}, and never overwrites. The
 * old name goes only once the new one is on the disk. See {@code book/sink/hooks.md}.
 */
public final class MoveHook implements RollingHook {
  private String to = "";
  private @Nullable Host host;
  private @Nullable Path directory;

  @Override
  public String name() {
    return "move";
  }

  @Override
  public void setUp(Properties properties, Context context) {
    to = properties.required("to");
    host = context.host();
    directory = context.archive(to);
  }

  @Override
  public void fileClosed(ClosedFile file) throws IOException {
    Path into = Objects.requireNonNull(directory);
    Path from = file.path().resolveSibling("");
    Directories.create(into);
    if (Files.isSameFile(from, into)) {
      return;
    }
    Path moved = into.resolve(file.path().getFileName());
    try {
      if (!link(file.path(), moved)) {
        copy(file.path(), moved);
      }
    } catch (FileAlreadyExistsException e) {
      String shown = to + (to.endsWith("/") ? "" : "/") + moved.getFileName();
      throw new IOException(shown + " exists already", e);
    }
    Directories.sync(into);
    Files.delete(file.path());
    Directories.sync(from);
  }

  /** Makes a hard link, if possible. Unlike a rename, that fails if the name is taken. */
  private static boolean link(Path file, Path name) throws FileAlreadyExistsException {
    try {
      Files.createLink(name, file);
      return true;
    } catch (FileAlreadyExistsException taken) {
      throw taken;
    } catch (IOException | UnsupportedOperationException otherFileSystemOrNoLinks) {
      return false;
    }
  }

  /** Copies the file under a hidden name, and gives it {@code name} once it is synced. */
  private void copy(Path file, Path name) throws IOException {
    Host disk = Objects.requireNonNull(host);
    Path temporary = Directories.temporaryBeside(name);
    AccessRights.createPrivate(temporary);
    try {
      try (FileOutput out = disk.write(temporary, WRITE)) {
        AccessRights.copy(disk, file, temporary);
        Files.copy(file, out);
        Files.setLastModifiedTime(temporary, Files.getLastModifiedTime(file));
        out.sync();
      }
      if (!link(temporary, name)) {
        // With no hard links, an empty file holds the name until the rename.
        Files.move(temporary, Files.createFile(name), ATOMIC_MOVE);
      }
    } finally {
      Files.deleteIfExists(temporary);
    }
  }
}

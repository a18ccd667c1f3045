package dev.hqlbook.rolling;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The hook {@code move}: moves each file into the directory {@code to}, and never overwrites. */
public final class MoveHook implements RollingHook {
  private String to = "";
  private @Nullable Path directory;

  @Override
  public String name() {
    return "move";
  }

  @Override
  public void setUp(Properties properties, Context context) {
    to = properties.required("to");
    directory = context.resolve(to);
  }

  @Override
  public void fileClosed(ClosedFile file) throws IOException {
    Path into = Objects.requireNonNull(directory);
    Destination.makeDirectories(into);
    Path name = file.path().getFileName();
    try {
      Files.move(file.path(), into.resolve(name));
    } catch (FileAlreadyExistsException e) {
      throw new IOException(to + (to.endsWith("/") ? "" : "/") + name + " exists already", e);
    }
  }
}

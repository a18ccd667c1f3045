package dev.hqlbook.conformance.engine;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.function.LongSupplier;

/** A file system in memory that holds one example's files. */
public final class MemoryDisk implements AutoCloseable {
  static final String WORKING_DIRECTORY = "/example";

  private final FileSystem system;

  /**
   * A disk whose file times follow {@code clock}.
   *
   * @throws EngineFailure if the files do not make a tree inside the working directory
   */
  public MemoryDisk(Map<String, Bytes> files, LongSupplier clock) {
    system =
        Jimfs.newFileSystem(
            Configuration.unix().toBuilder()
                .setWorkingDirectory(WORKING_DIRECTORY)
                .setAttributeViews("posix")
                .setBlockSize(1024)
                .setMaxSize(4L * PathWorkspace.FILE_LIMIT)
                .setFileTimeSource(() -> FileTime.fromMillis(clock.getAsLong()))
                .build());
    try {
      workspace().fill(files);
    } catch (IOException e) {
      throw new EngineFailure(
          EngineFailure.Kind.PROTOCOL, "the files cannot be laid out: " + e.getMessage());
    }
  }

  /** The working directory. */
  public Path directory() {
    return system.getPath(WORKING_DIRECTORY);
  }

  /** The working directory and what is below it. */
  public PathWorkspace workspace() {
    return new PathWorkspace(directory());
  }

  /** The whole disk, for an engine with the {@code sandbox} feature. */
  public PathWorkspace sandbox() {
    return new PathWorkspace(system.getPath("/"), directory());
  }

  @Override
  public void close() {
    try {
      system.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

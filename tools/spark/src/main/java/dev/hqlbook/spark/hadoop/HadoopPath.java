package dev.hqlbook.spark.hadoop;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import org.jspecify.annotations.Nullable;

/**
 * A path on one of Hadoop's file systems.
 *
 * @param names a local path of the same names, which is only taken apart and put together
 */
record HadoopPath(HadoopFileSystem system, Path names) implements Path {
  org.apache.hadoop.fs.Path located() {
    return system.locate(toAbsolutePath().toString());
  }

  private Path with(Path other) {
    return new HadoopPath(system, other);
  }

  private @Nullable Path withAny(@Nullable Path other) {
    return other == null ? null : with(other);
  }

  private static Path namesOf(Path path) {
    return path instanceof HadoopPath own ? own.names : path;
  }

  private boolean isBeside(Path other) {
    return system.equals(other.getFileSystem());
  }

  @Override
  public FileSystem getFileSystem() {
    return system;
  }

  @Override
  public boolean isAbsolute() {
    return names.isAbsolute();
  }

  @Override
  public @Nullable Path getRoot() {
    return withAny(names.getRoot());
  }

  @Override
  public @Nullable Path getFileName() {
    return withAny(names.getFileName());
  }

  @Override
  public @Nullable Path getParent() {
    return withAny(names.getParent());
  }

  @Override
  public int getNameCount() {
    return names.getNameCount();
  }

  @Override
  public Path getName(int index) {
    return with(names.getName(index));
  }

  @Override
  public Path subpath(int start, int end) {
    return with(names.subpath(start, end));
  }

  @Override
  public boolean startsWith(Path other) {
    return isBeside(other) && names.startsWith(namesOf(other));
  }

  @Override
  public boolean endsWith(Path other) {
    return isBeside(other) && names.endsWith(namesOf(other));
  }

  @Override
  public Path normalize() {
    return with(names.normalize());
  }

  @Override
  public Path resolve(Path other) {
    return with(names.resolve(namesOf(other)));
  }

  @Override
  public Path relativize(Path other) {
    return with(names.relativize(namesOf(other)));
  }

  @Override
  public URI toUri() {
    return located().toUri();
  }

  @Override
  public Path toAbsolutePath() {
    return with(Path.of("/").resolve(names));
  }

  @Override
  public Path toRealPath(LinkOption... options) throws IOException {
    system.provider().checkAccess(this);
    return toAbsolutePath().normalize();
  }

  @Override
  public WatchKey register(
      WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
    throw new UnsupportedOperationException();
  }

  @Override
  public int compareTo(Path other) {
    return names.compareTo(namesOf(other));
  }

  @Override
  public String toString() {
    return names.toString();
  }
}

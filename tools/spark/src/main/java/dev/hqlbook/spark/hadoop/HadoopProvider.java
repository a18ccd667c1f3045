package dev.hqlbook.spark.hadoop;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.spi.FileSystemProvider;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/**
 * The operations that reading, listing and writing a new file need. Hadoop has no links or locks.
 */
final class HadoopProvider extends FileSystemProvider {
  /**
   * The files that are being written. Until one is closed, HDFS gives too short a length for it and
   * an object store denies that it exists, which a sink would take for a rotation.
   */
  private final Map<org.apache.hadoop.fs.Path, FileChannel> unfinished = new ConcurrentHashMap<>();

  private static org.apache.hadoop.fs.FileSystem system(Path path) throws IOException {
    return ((HadoopPath) path).system().connect();
  }

  private static org.apache.hadoop.fs.Path located(Path path) {
    return ((HadoopPath) path).located();
  }

  private FileStatus status(Path path) throws IOException {
    FileChannel writing = unfinished.get(located(path));
    if (writing != null && writing.isOpen()) {
      return new FileStatus(writing.size(), false, 0, 0, 0, located(path));
    }
    try {
      return system(path).getFileStatus(located(path));
    } catch (FileNotFoundException e) {
      throw new NoSuchFileException(path.toString());
    }
  }

  @Override
  public FileChannel newFileChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    boolean appends = options.contains(StandardOpenOption.APPEND);
    if (!appends && !options.contains(StandardOpenOption.WRITE)) {
      return HadoopChannel.reading(status(path).getLen(), system(path).open(located(path)));
    }
    boolean exists = system(path).exists(located(path));
    if (exists && options.contains(StandardOpenOption.CREATE_NEW)) {
      throw new FileAlreadyExistsException(path.toString());
    }
    boolean keeps = exists && !options.contains(StandardOpenOption.TRUNCATE_EXISTING);
    FileChannel channel =
        HadoopChannel.writing(
            keeps ? status(path).getLen() : 0, () -> system(path).create(located(path), exists));
    unfinished.values().removeIf(earlier -> !earlier.isOpen());
    unfinished.put(located(path), channel);
    return channel;
  }

  @Override
  public SeekableByteChannel newByteChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    return newFileChannel(path, options, attributes);
  }

  @Override
  public DirectoryStream<Path> newDirectoryStream(
      Path folder, DirectoryStream.Filter<? super Path> filter) throws IOException {
    List<Path> children = new ArrayList<>();
    for (FileStatus child : system(folder).listStatus(located(folder))) {
      Path path = folder.resolve(child.getPath().getName());
      if (filter.accept(path)) {
        children.add(path);
      }
    }
    return new DirectoryStream<>() {
      @Override
      public Iterator<Path> iterator() {
        return children.iterator();
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public void createDirectory(Path folder, FileAttribute<?>... attributes) throws IOException {
    if (system(folder).exists(located(folder))) {
      throw new FileAlreadyExistsException(folder.toString());
    } else if (!system(folder).mkdirs(located(folder))) {
      throw new IOException("the folder cannot be made");
    }
  }

  @Override
  public void delete(Path path) throws IOException {
    if (!system(path).delete(located(path), false)) {
      throw new NoSuchFileException(path.toString());
    }
  }

  /**
   * A rename of Hadoop's replaces nothing, so an old file is set aside until the new one is there.
   */
  @Override
  public void move(Path source, Path target, CopyOption... options) throws IOException {
    if (!system(target).exists(located(target))) {
      rename(source, target);
      return;
    } else if (!List.of(options).contains(StandardCopyOption.REPLACE_EXISTING)) {
      throw new FileAlreadyExistsException(target.toString());
    }
    Path aside = source.resolveSibling(source.getFileName() + ".old");
    rename(target, aside);
    try {
      rename(source, target);
    } catch (IOException e) {
      rename(aside, target);
      throw e;
    }
    delete(aside);
  }

  private static void rename(Path source, Path target) throws IOException {
    if (!system(source).rename(located(source), located(target))) {
      throw new IOException("it cannot be renamed");
    }
  }

  @Override
  public boolean isSameFile(Path one, Path other) {
    return one.normalize().equals(other.normalize());
  }

  @Override
  public void checkAccess(Path path, AccessMode... modes) throws IOException {
    status(path);
  }

  @Override
  public <A extends BasicFileAttributes> A readAttributes(
      Path path, Class<A> type, LinkOption... options) throws IOException {
    if (type != BasicFileAttributes.class) {
      throw new UnsupportedOperationException();
    }
    return type.cast(new Attributes(status(path), located(path)));
  }

  @Override
  public Map<String, Object> readAttributes(Path path, String attributes, LinkOption... options) {
    throw new UnsupportedOperationException();
  }

  @Override
  public <V extends FileAttributeView> @Nullable V getFileAttributeView(
      Path path, Class<V> type, LinkOption... options) {
    return null;
  }

  @Override
  public void setAttribute(Path path, String attribute, Object value, LinkOption... options) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void copy(Path source, Path target, CopyOption... options) throws IOException {
    throw new IOException("Operation not supported");
  }

  @Override
  public boolean isHidden(Path path) {
    return false;
  }

  @Override
  public FileStore getFileStore(Path path) throws IOException {
    throw new IOException("Operation not supported");
  }

  @Override
  public String getScheme() {
    return "hadoop";
  }

  @Override
  public FileSystem newFileSystem(URI uri, Map<String, ?> settings) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileSystem getFileSystem(URI uri) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Path getPath(URI uri) {
    throw new UnsupportedOperationException();
  }

  private record Attributes(FileStatus status, Object fileKey) implements BasicFileAttributes {
    @Override
    public FileTime lastModifiedTime() {
      return FileTime.fromMillis(status.getModificationTime());
    }

    @Override
    public FileTime lastAccessTime() {
      return lastModifiedTime();
    }

    @Override
    public FileTime creationTime() {
      return lastModifiedTime();
    }

    @Override
    public boolean isRegularFile() {
      return status.isFile();
    }

    @Override
    public boolean isDirectory() {
      return status.isDirectory();
    }

    @Override
    public boolean isSymbolicLink() {
      return false;
    }

    @Override
    public boolean isOther() {
      return false;
    }

    @Override
    public long size() {
      return status.getLen();
    }
  }
}

package dev.hqlbook.spark.hadoop;

import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** The files under one scheme and authority. Hadoop keeps the connection. */
final class HadoopFileSystem extends FileSystem {
  private static final FileSystemProvider PROVIDER = new HadoopProvider();

  private final String scheme;
  private final @Nullable String authority;
  private final Configuration configuration;

  HadoopFileSystem(String scheme, @Nullable String authority, Configuration configuration) {
    this.scheme = scheme;
    this.authority = authority;
    this.configuration = configuration;
  }

  org.apache.hadoop.fs.Path locate(String absolute) {
    return new org.apache.hadoop.fs.Path(scheme, authority, absolute);
  }

  org.apache.hadoop.fs.FileSystem connect() throws IOException {
    try {
      return locate("/").getFileSystem(configuration);
    } catch (RuntimeException e) {
      // That is how Hadoop says that a host is unknown, or that a connector's jar is missing.
      throw new IOException(e.getMessage(), e);
    }
  }

  @Override
  public Path getPath(String first, String... more) {
    return new HadoopPath(this, Path.of(first, more));
  }

  @Override
  public FileSystemProvider provider() {
    return PROVIDER;
  }

  @Override
  public void close() {}

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public boolean isReadOnly() {
    return false;
  }

  @Override
  public String getSeparator() {
    return "/";
  }

  @Override
  public Iterable<Path> getRootDirectories() {
    return List.of(getPath("/"));
  }

  @Override
  public Iterable<FileStore> getFileStores() {
    return List.of();
  }

  @Override
  public Set<String> supportedFileAttributeViews() {
    return Set.of("basic");
  }

  @Override
  public PathMatcher getPathMatcher(String syntaxAndPattern) {
    throw new UnsupportedOperationException();
  }

  @Override
  public UserPrincipalLookupService getUserPrincipalLookupService() {
    throw new UnsupportedOperationException();
  }

  @Override
  public WatchService newWatchService() {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof HadoopFileSystem that
        && scheme.equals(that.scheme)
        && Objects.equals(authority, that.authority);
  }

  @Override
  public int hashCode() {
    return Objects.hash(scheme, authority);
  }
}

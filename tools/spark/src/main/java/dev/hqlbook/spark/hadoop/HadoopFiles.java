package dev.hqlbook.spark.hadoop;

import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/**
 * Finds the files that are named by a URL, such as {@code hdfs://host/a.csv} or {@code
 * s3a://bucket/a.csv}.
 */
public final class HadoopFiles {
  /** A {@code Path} value has one slash where its text had two, so one is enough. */
  private static final Pattern URL = Pattern.compile("(?s)([a-z][a-z0-9+.-]+)://?([^/]*)(/.*)?");

  private final Configuration configuration;

  public HadoopFiles(Configuration configuration) {
    this.configuration = configuration;
  }

  public static boolean isUrl(String path) {
    return URL.matcher(path).matches();
  }

  /** Whether the URI of a path is that of one of Hadoop's, and not of a local one. */
  public static boolean serves(URI file) {
    return !Set.of("file", "jimfs").contains(file.getScheme());
  }

  /** The file of a text that {@link #isUrl}. No character in it is an escape or a wildcard. */
  public Path path(String url) {
    Matcher parts = URL.matcher(url);
    if (!parts.matches()) {
      throw new InvalidPathException(url, "not a URL");
    } else if (parts.group(1).equals("file")) {
      return Path.of(url.substring("file:".length()));
    }
    try {
      String authority = parts.group(2).isEmpty() ? null : parts.group(2);
      return path(
          new URI(
              parts.group(1),
              authority,
              Objects.requireNonNullElse(parts.group(3), "/"),
              null,
              null));
    } catch (URISyntaxException e) {
      throw new InvalidPathException(url, e.getReason());
    }
  }

  public Path path(URI file) {
    return new HadoopFileSystem(file.getScheme(), file.getAuthority(), configuration)
        .getPath(file.getPath());
  }
}

package dev.hqlbook.rolling;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.hqlbook.format.JsonText;
import dev.hqlbook.host.FileOutput;
import dev.hqlbook.host.Host;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.StringValue;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The hook {@code manifest}: appends a line of JSON about each file to the file {@code path}. */
public final class ManifestHook implements RollingHook {
  private @Nullable Host host;
  private @Nullable Path manifest;

  @Override
  public String name() {
    return "manifest";
  }

  @Override
  public void setUp(Properties properties, Context context) {
    host = context.host();
    manifest = context.reserve(properties.required("path"));
  }

  @Override
  public void fileClosed(ClosedFile file) throws IOException {
    MessageDigest digest = sha256();
    long bytes =
        Files.copy(file.path(), new DigestOutputStream(OutputStream.nullOutputStream(), digest));
    append(
        JsonText.compact(
            DataRecord.of(
                Map.of(
                    "path", new StringValue(file.name()),
                    "records", new IntValue(file.records()),
                    "bytes", new IntValue(bytes),
                    "sha256", new StringValue(HexFormat.of().formatHex(digest.digest()))))));
  }

  private void append(String line) throws IOException {
    Path path = Objects.requireNonNull(manifest);
    Destination.makeDirectories(path.resolveSibling(""));
    try (FileOutput out = Objects.requireNonNull(host).write(path, CREATE, WRITE, APPEND)) {
      out.write(((endsLine(path) ? "" : "\n") + line + "\n").getBytes(UTF_8));
      out.sync();
    }
  }

  private static boolean endsLine(Path file) throws IOException {
    long size = Files.size(file);
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(Math.max(0, size - 1));
      return size == 0 || in.read() == '\n';
    }
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java has SHA-256", e);
    }
  }
}

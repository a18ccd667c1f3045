package dev.hqlbook.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.format.json.JsonText;
import dev.hqlbook.host.Host;
import dev.hqlbook.io.OpenFile;
import dev.hqlbook.io.fs.Directories;
import dev.hqlbook.rolling.ClosedFile;
import dev.hqlbook.rolling.Properties;
import dev.hqlbook.rolling.RollingHook;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.StringValue;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The hook {@code manifest}: appends a line of JSON about each file to the file {@code path}. See
 * {@code book/sink/hooks.md}.
 */
public final class ManifestHook implements RollingHook {
  private static final byte[] LINE_START = "{\"bytes\":".getBytes(UTF_8);

  /** No line of a manifest is longer, since no path is. */
  private static final int LONGEST_LINE = 1 << 13;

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

  /** Appends a whole line under the append lock, since other runs may share the manifest. */
  private void append(String line) throws IOException {
    Path path = Objects.requireNonNull(manifest);
    Directories.create(path.resolveSibling(""));
    try (OpenFile file = OpenFile.share(Objects.requireNonNull(host), path)) {
      file.withAppendLock(() -> append(file, line));
      file.sync();
    }
  }

  private static void append(OpenFile file, String line) throws IOException {
    byte[] rest = unfinishedLine(file);
    boolean torn = isTorn(rest);
    if (torn) {
      file.truncate(file.size() - rest.length);
    }
    byte[] bytes = ((torn || rest.length == 0 ? "" : "\n") + line + "\n").getBytes(UTF_8);
    file.append(bytes, 0, bytes.length);
  }

  private static byte[] unfinishedLine(OpenFile file) throws IOException {
    if (file.size() == 0) {
      return new byte[0];
    }
    byte[] tail = file.from(Math.max(0, file.size() - LONGEST_LINE)).readAllBytes();
    int start = tail.length;
    while (start > 0 && tail[start - 1] != '\n') {
      start--;
    }
    return Arrays.copyOfRange(tail, start, tail.length);
  }

  /** Whether it is the start of a line of this hook's, as a power cut may leave. */
  private static boolean isTorn(byte[] line) {
    int length = Math.min(line.length, LINE_START.length);
    if (length == 0 || !Arrays.equals(line, 0, length, LINE_START, 0, length)) {
      return false;
    }
    try (Cursor json = Formats.JSON.decode(FormatInput.of("", new ByteArrayInputStream(line)))) {
      json.next();
      return false;
    } catch (Failure cutShort) {
      return true;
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

package dev.hqlbook.format;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.format.compression.Compression;
import dev.hqlbook.format.utf8.Encodings;
import dev.hqlbook.format.utf8.Utf8Input;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A byte stream to decode once, with its name, compression and encoding ({@code
 * book/io/reading.md}). Each setter returns this object.
 */
public final class FormatInput implements AutoCloseable {
  /** Below this size a file is decoded before a second thread could help. */
  private static final long LARGE_BYTES = 8L << 20;

  private static final int STRETCH_BYTES = 1 << 18;

  private final String origin;
  private InputStream bytes;
  private Compression compression = Compression.NONE;
  private Charset encoding = StandardCharsets.UTF_8;
  private @Nullable Path file;
  private @Nullable Set<String> usedKeys;
  private @Nullable Consumer<Failure> recovery;
  private @Nullable Set<String> onlyKeys;
  private @Nullable String nameKey;
  private @Nullable List<String> columns;
  private List<Bound> bounds = List.of();
  private int blockBytes;
  private int partBytes;
  private boolean oneThread;
  private boolean spread;
  private boolean cutShort;
  private long from;
  private long to = Long.MAX_VALUE;

  private FormatInput(String origin, InputStream bytes) {
    this.origin = origin;
    this.bytes = bytes;
  }

  /**
   * Takes over a stream, whose array read must return as soon as it has any bytes.
   *
   * @param origin what messages call it: a path as written, or {@code <stdin>}
   */
  public static FormatInput of(String origin, InputStream bytes) {
    return new FormatInput(origin, bytes);
  }

  /** The text of a string. */
  public static FormatInput of(String origin, String text) {
    return of(origin, new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)));
  }

  /** Says that the bytes are compressed. */
  public FormatInput compressed(Compression method) {
    compression = method;
    return this;
  }

  /** Says that the text is in this encoding, not UTF-8. */
  public FormatInput encoded(Charset charset) {
    encoding = charset;
    return this;
  }

  /**
   * Says that the stream gives this regular file from its start and never waits, so that a decoder
   * may read ahead, or open the file again to seek in it.
   */
  public FormatInput ofFile(Path path) {
    file = path;
    return this;
  }

  /**
   * Hints that the program reads only these top-level keys of each document; null stands for all.
   * The others may then be built only when they are needed. No result or failure depends on it.
   */
  public FormatInput using(@Nullable Set<String> keys) {
    usedKeys = keys;
    return this;
  }

  /**
   * Says that only these top-level keys of each record are looked at; null stands for all. The
   * decoder may leave the others out, but still fails wherever it would have, in any words.
   */
  public FormatInput only(@Nullable Set<String> keys) {
    onlyKeys = keys;
    return this;
  }

  /**
   * Says that each record is put to these tests in turn, and dropped at the first that it does not
   * pass. The decoder may leave out records that would be dropped with no failure.
   */
  public FormatInput bounded(List<Bound> tests) {
    bounds = tests;
    return this;
  }

  public List<Bound> bounds() {
    return bounds;
  }

  /** Says that the caller will ask for parts, of about this size. */
  public FormatInput inPartsOf(int length) {
    partBytes = length;
    return this;
  }

  /** Says that only the members of arrays are used, so that one array may be given as several. */
  public FormatInput spread(boolean only) {
    spread = only;
    return this;
  }

  public boolean isSpread() {
    return spread;
  }

  /** The size of the stretches to read one large document in, or 0 to read it whole. */
  public int stretchBytes() {
    return file == null ? 0 : partBytes > 0 ? partBytes : blockBytes(STRETCH_BYTES);
  }

  /** The same file from its start. There is one if {@link #stretchBytes} is not 0. */
  public FormatInput reopen() throws IOException {
    return of(origin, Files.newInputStream(Objects.requireNonNull(file)))
        .compressed(compression)
        .encoded(encoding);
  }

  /** Keeps the decoder from starting threads of its own. */
  public FormatInput onOneThread(boolean one) {
    oneThread = one;
    return this;
  }

  /**
   * Reports each malformed line or row to {@code reporter} and skips it. With null, it fails the
   * read.
   */
  public FormatInput recovering(@Nullable Consumer<Failure> reporter) {
    recovery = reporter;
    return this;
  }

  /** Says whether more text follows these bytes, so that a decoder must not rely on their end. */
  public FormatInput cutShort(boolean more) {
    cutShort = more;
    return this;
  }

  /** Has a binary format read only the row groups whose middle is in this range of the file. */
  public FormatInput within(long start, long end) {
    from = start;
    to = end;
    return this;
  }

  public long from() {
    return from;
  }

  public long to() {
    return to;
  }

  /** Reads all the bytes now, so that decoding them touches no file. */
  public FormatInput inMemory() {
    try (InputStream unread = bytes) {
      bytes = new ByteArrayInputStream(unread.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    file = null;
    return this;
  }

  /** Has each record get the origin under this key, unless the key is null. */
  public FormatInput naming(@Nullable String key) {
    nameKey = key;
    return this;
  }

  public @Nullable String nameKey() {
    return nameKey;
  }

  /** Takes the names in the header or the schema, from a decoder that has read them. */
  public void foundColumns(List<String> names) {
    columns = names;
  }

  /** The keys that a record can have; null if the format does not say, or has not yet. */
  public @Nullable List<String> columns() {
    return columns;
  }

  public String origin() {
    return origin;
  }

  public @Nullable Set<String> usedKeys() {
    return usedKeys;
  }

  public @Nullable Set<String> onlyKeys() {
    if (onlyKeys == null || nameKey == null) {
      return onlyKeys;
    }
    // A record that has the name's key already is refused, so that key is looked at too.
    Set<String> keys = new HashSet<>(onlyKeys);
    keys.add(nameKey);
    return keys;
  }

  /** The size of the parts that the caller will ask for, or 0 if it asks for none. */
  public int partBytes() {
    return partBytes;
  }

  /** Whether a read never waits, so that a decoder may look ahead. Ask before taking the bytes. */
  public boolean isAtHand() {
    return file != null || bytes instanceof ByteArrayInputStream;
  }

  /** The file that holds the very bytes to decode, if there is one. */
  public @Nullable Path plainFile() {
    return compression == Compression.NONE ? file : null;
  }

  /** Forces parallel decoding in blocks of this size, so that tests need no large file. */
  public FormatInput inBlocksOf(int length) {
    blockBytes = length;
    return this;
  }

  /** The size of the blocks to decode it in, or 0 to read it from end to end. */
  int blockBytes(int usual) {
    try {
      return file != null && !oneThread && Files.size(file) >= LARGE_BYTES ? usual : blockBytes;
    } catch (IOException goneSinceItWasOpened) {
      return 0;
    }
  }

  /** The decompressed bytes. Only one of this and {@link #text} is called, once. */
  public InputStream bytes() {
    bytes = compression.decompress(origin, bytes);
    return bytes;
  }

  public Utf8Input text(Utf8Input.LineEnds lineEnds) {
    return Utf8Input.ofWhole(origin, utf8(), lineEnds, encoding)
        .recovering(recovery)
        .cutShort(cutShort);
  }

  /** The decompressed text as UTF-8, unchecked. */
  public InputStream utf8() {
    return encoding.equals(StandardCharsets.UTF_8) ? bytes() : Encodings.toUtf8(bytes(), encoding);
  }

  public Failure malformed(String what) {
    return new Failure(Kind.MALFORMED_DATA, origin + ": " + what);
  }

  @Override
  public void close() {
    try {
      bytes.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

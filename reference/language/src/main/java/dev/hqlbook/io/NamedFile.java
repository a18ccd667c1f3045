package dev.hqlbook.io;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.format.Format;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.compression.Compression;
import dev.hqlbook.format.utf8.Encodings;
import dev.hqlbook.io.feed.FeedStream;
import dev.hqlbook.io.feed.FileFeed;
import dev.hqlbook.io.fs.OsErrors;
import dev.hqlbook.io.fs.SymbolicLinks;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * {@code file("p")}: read from its start, and replaced when written. See {@code
 * book/io/writing.md}.
 *
 * @param path as the program wrote it, which is how messages show it
 * @param statedCompression what the program names, or null to go by the extension
 * @param statedEncoding what the program names, or null for UTF-8
 * @param atomic whether even a {@code sink} leaves the old file until the new one is whole
 */
public record NamedFile(
    String path,
    @Nullable Compression statedCompression,
    @Nullable Charset statedEncoding,
    boolean atomic)
    implements Tappable, Writable {

  /** A UTF-8 file, compressed as its extension says. */
  public static NamedFile of(String path) {
    return of(path, null);
  }

  /** As {@link #of(String)}, in an encoding if one is given. */
  public static NamedFile of(String path, @Nullable Charset encoding) {
    return new NamedFile(path, null, encoding, false);
  }

  public Compression compression() {
    return statedCompression != null ? statedCompression : Compression.ofPath(path);
  }

  public Charset encoding() {
    return statedEncoding != null ? statedEncoding : StandardCharsets.UTF_8;
  }

  /** This file, with a compression and an encoding where it states none. */
  NamedFile orAs(Compression compression, Charset encoding) {
    return new NamedFile(
        path,
        Objects.requireNonNullElse(statedCompression, compression),
        Objects.requireNonNullElse(statedEncoding, encoding),
        atomic);
  }

  boolean isEncodedAs(NamedFile other) {
    return encoding().equals(other.encoding());
  }

  /** To state a default is to name the same file. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof NamedFile that && show().equals(that.show());
  }

  @Override
  public int hashCode() {
    return path.hashCode();
  }

  /**
   * The format of a write that names none: the one that the program read the file in, if that suits
   * the values, and otherwise the one that the extension implies.
   */
  public Format formatToKeep(Io io, Format implied, boolean writesStrings) {
    FilesRead.Read read = io.filesRead().of(resolve(io), implied);
    boolean suits = read != null && read.format().givesStrings() == writesStrings;
    return read != null && suits && !implied.isSameFormat(read.format()) ? read.format() : implied;
  }

  /** Its bytes, undecoded. */
  public InputStream bytes(Io io) throws IOException {
    return bytes(io, resolve(io), false);
  }

  @Override
  public Supplier<Cursor> tap(ReadRequest reading) {
    return tap(reading, null);
  }

  /** As {@link #tap(ReadRequest)}, with the path in each record if there is a key for it. */
  Supplier<Cursor> tap(ReadRequest reading, @Nullable String nameKey) {
    Io io = reading.io();
    Path file = resolve(io);
    Supplier<DocumentCursor> passes =
        reading.passes(this, file, again -> input(io, file, again).naming(nameKey));
    if (SymbolicLinks.isSpecial(file)) {
      io.fileWrites().noteLiveInput();
      return passes::get;
    }
    return FileScan.of(this, file, passes);
  }

  @Override
  public Sink open(WriteRequest writing) {
    Path file = writable().resolve(writing.io());
    return new DocumentSink(
        writing, path, writing.io().turn(file), new OverwriteDestination(this, file, writing));
  }

  @Override
  public void writeWhole(WriteRequest writing, Value value) {
    Io io = writing.io();
    Path file = writable().resolve(io);
    try {
      if (SymbolicLinks.isSpecial(file)) {
        try (OutputStream raw = OpenFile.openSpecial(io, file);
            OutputStream out = encoder(raw)) {
          writing.format().writeWhole(value, out);
        }
        return;
      }
      try (AtomicReplacement replacement = new AtomicReplacement(io, file, path)) {
        OutputStream raw = replacement.open();
        // Whether this is a rewrite is known only once a lazy value has read its files.
        Value whole = Some.unwrap(value) instanceof Flow lazy ? lazy.held() : value;
        Rewrite rewrite = Rewrite.of(this, file, writing);
        try (OutputStream out = (rewrite == null ? this : rewrite.endpoint()).encoder(raw)) {
          if (rewrite == null) {
            writing.format().writeWhole(whole, out);
          } else {
            rewrite.rewriter().writeWhole(whole, writing.extent() == WriteRequest.Extent.SEQ, out);
          }
        }
        replacement.commit();
      }
    } catch (IOException e) {
      throw OsErrors.failure(path, e);
    }
  }

  @Override
  public String show() {
    String text = "file(" + Printer.quoted(path);
    if (!encoding().equals(StandardCharsets.UTF_8)) {
      text += ", encoding = " + Printer.quoted(encoding().name().toLowerCase(Locale.ROOT));
    }
    if (compression() != Compression.ofPath(path)) {
      text += ", compression = " + Printer.quoted(compression().label());
    }
    return text + (atomic ? ", atomic = true)" : ")");
  }

  /** The file behind the path. */
  public Path resolve(Io io) {
    Path file = SymbolicLinks.resolve(io.locate(path));
    // Java drops a final slash, which would make a file of what was meant as a folder.
    if (path.endsWith("/") || Files.isDirectory(file)) {
      throw OsErrors.failure(path, new IOException("Is a directory"));
    }
    return file;
  }

  /** Some of the file's bytes, ready to decode. */
  public FormatInput input(InputStream bytes) {
    return FormatInput.of(path, bytes).compressed(compression()).encoded(encoding());
  }

  /** Takes UTF-8 and gives {@code raw} the file's bytes. Closing it leaves {@code raw} open. */
  public OutputStream encoder(OutputStream raw) throws IOException {
    OutputStream packed = compression().compress(raw);
    return encoding().equals(StandardCharsets.UTF_8)
        ? packed
        : Encodings.fromUtf8(packed, encoding());
  }

  /** Fails unless a line feed is its usual byte, so that lines can be found from the end. */
  public void requireAppendable(String verb) {
    if (!encoding().canEncode() || !Arrays.equals("\n".getBytes(encoding()), new byte[] {'\n'})) {
      throw refusal("a " + encoding().name() + " file cannot be " + verb);
    }
  }

  public Failure refusal(String reason) {
    return new Failure(Kind.IO_FAILURE, path + ": " + reason);
  }

  /** This file, or a failure if its encoding is one that Java only reads. */
  NamedFile writable() {
    if (!encoding().canEncode()) {
      throw refusal(encoding().name() + " can be read, but not written");
    }
    return this;
  }

  private FormatInput input(Io io, Path file, boolean again) {
    try {
      FormatInput input = input(bytes(io, file, again));
      return SymbolicLinks.isSpecial(file) ? input : input.ofFile(file);
    } catch (IOException e) {
      throw io.unopened(path, e);
    }
  }

  private InputStream bytes(Io io, Path file, boolean again) throws IOException {
    if (SymbolicLinks.isSpecial(file)) {
      return new FeedStream(io.host().feed(file), io.waiting(), false);
    }
    // A sink may since have begun to replace the file, which keeps its old content until the end.
    if (!(again && io.ledger().wasRead(file))) {
      io.ledger().read(file, path);
    }
    if (io.ledger().wasAppendedTo(file)) {
      io.waiting().flush();
    }
    return new FeedStream(new FileFeed(file), io.waiting(), true);
  }
}

package dev.hqlbook.format;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.stream.Receiver;
import dev.hqlbook.types.Type;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Opaque;
import dev.hqlbook.value.SetValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.storage.TableRows;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A codec, which decodes bytes into documents and encodes values as bytes ({@code
 * book/io/formats.md}). It is immutable.
 *
 * <p>A value has two encodings. The <em>whole form</em> is what {@code target} writes for a
 * complete value. A <em>piece</em> is what {@code sink} writes for one element of a stream.
 */
public abstract class Format implements Opaque {
  private final String name;

  public Format(String name) {
    this.name = name;
  }

  /** Its name in programs, such as {@code JsonLines}. */
  public final String name() {
    return name;
  }

  /** How a message speaks of a file of this format, as in "an Xlsx file". */
  public final String aFile() {
    return (name.startsWith("X") ? "an " : "a ") + name + " file";
  }

  @Override
  public String show() {
    return name;
  }

  /** Whether its documents are of type String, not Data. */
  public boolean givesStrings() {
    return false;
  }

  /** Whether the whole input is one document, so that it cannot be tapped. */
  public boolean isOneDocument() {
    return false;
  }

  /** Whether an input whose one document is an array gives that array's members. */
  public boolean givesMembers() {
    return false;
  }

  /** Whether it is not text, so that it cannot be a string, be appended to or be followed. */
  public boolean isBinary() {
    return false;
  }

  /** Fails if the format's artifact is missing. A sink calls it before it touches a file. */
  public void requireAvailable() {}

  /** Whether it is delimited text, as CSV and TSV are: rows under columns that a file fixes. */
  public boolean isDelimited() {
    return false;
  }

  /** Whether the first row of a file names its columns. */
  public boolean hasHeader() {
    return false;
  }

  /** This format with or without a header row. Only a delimited format changes. */
  public Format withHeader(boolean present) {
    return this;
  }

  /** This format with another separator of cells. Only a delimited format changes. */
  public Format withDelimiter(String text) {
    return this;
  }

  /** This format after {@code lines} lines that are ignored. Only a delimited format changes. */
  public Format withSkip(long lines) {
    return this;
  }

  /**
   * How many bytes at the start of a file come before its documents: skipped lines and a header. It
   * is -1 if they are incomplete in {@code start}, or malformed.
   *
   * @param start in any encoding that extends ASCII
   */
  public int headerLength(byte[] start) {
    return 0;
  }

  /** Whether a text that ends with this byte can end with a complete document. */
  public boolean canEndWith(int lastByte) {
    return lastByte == '\n' || isOneDocument();
  }

  /** Whether every line decodes and none is a header, so that the end of a line looks whole. */
  public boolean acceptsAnyLine() {
    return isDelimited() && !hasHeader();
  }

  /** The text to write before a whole form that is appended to earlier documents. */
  public String documentSeparator() {
    return "";
  }

  /** Whether the whole form is indented where a piece is compact. */
  public boolean hasCompactForm() {
    return false;
  }

  /**
   * The documents of {@code input}. Nothing is read before the first is asked for, and each is
   * given as soon as its last byte has come. Closing the cursor closes the input's stream.
   */
  public final Cursor decode(FormatInput input) {
    return new DecodingCursor(this, input);
  }

  /** Writes the whole form as {@code target} does, with one final line feed. */
  public void writeWhole(Value value, OutputStream out) throws IOException {
    Utf8Output text = Utf8Output.spillingTo(out);
    try {
      if (encodeWhole(Some.unwrap(value), text)) {
        text.dropFinalLineFeeds();
        text.put('\n');
        text.moveTo(out);
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /** The whole form as {@code format} gives it: with no final line feed, but for YAML. */
  public String text(Value value) {
    Utf8Output text = new Utf8Output();
    encodeWhole(Some.unwrap(value), text);
    return text.toString();
  }

  /** As {@link #text(Value)}, of the first {@code limit} elements and a line on the rest. */
  public final String text(Value value, long limit) {
    if (!(Some.unwrap(value) instanceof Elements elements)) {
      return text(value);
    }
    List<Value> all = elements.toList();
    List<Value> kept = all.subList(0, (int) Math.min(limit, all.size()));
    String shown =
        text(
            elements instanceof SetValue
                ? SetValue.of(kept)
                : new ListValue(new TableRows<>(elements.columns(), kept)));
    String rest = kept.size() < all.size() ? omission(all.size() - kept.size()) : null;
    if (rest == null) {
      return shown;
    }
    return shown + (shown.isEmpty() || shown.endsWith("\n") ? "" : "\n") + rest;
  }

  /** A writer of one piece per value, as {@code sink} writes them to a new file. */
  public abstract DocumentWriter writer(OutputStream out);

  /** As {@link #writer(OutputStream)}. A delimited format uses these columns, if there are any. */
  public DocumentWriter writer(OutputStream out, List<String> columns) {
    return writer(out);
  }

  /** As {@link #writer(OutputStream)}, but indented if the format {@link #hasCompactForm}. */
  public DocumentWriter indentedWriter(OutputStream out) {
    return writer(out);
  }

  /**
   * A writer of pieces that follow those of {@code existing}, which may be empty. It reads as much
   * of that as it needs at once, and closes it. Ending an unfinished last line is up to the caller.
   */
  public DocumentWriter appendingWriter(FormatInput existing, OutputStream out) throws IOException {
    existing.close();
    return writer(out);
  }

  /** Gives the piece of each value of one stream in turn, with no final line feed. */
  public Function<Value, String> documentTexts() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DocumentWriter writer = writer(bytes);
    return value -> {
      bytes.reset();
      try {
        writer.write(value);
        writer.flush();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      String piece = bytes.toString(StandardCharsets.UTF_8);
      return piece.substring(0, Math.max(0, piece.length() - 1));
    };
  }

  /** This format for the rows of a {@code Table}, whose columns it writes even if none comes. */
  public Format forTable(List<String> columns) {
    return this;
  }

  /** This format for values that may never end, which it must not hold back. */
  public Format forStream() {
    return this;
  }

  /**
   * This format for rows of a static type, from which a binary format takes its columns.
   *
   * @param source opens the file that the program has read in this format, if there is just one
   */
  public Format forRows(Type type, Supplier<@Nullable FormatInput> source) {
    return this;
  }

  /** Whether {@code other} is the same format, ignoring options. */
  public boolean isSameFormat(Format other) {
    return getClass().equals(other.getClass());
  }

  /**
   * The old text of a file that is being rewritten in this format, or null if it has no form to
   * keep. It fails if the text does not decode.
   *
   * @param readAs this format with the options that the text was read with
   * @param utf8 the whole text, without a byte order mark
   */
  public @Nullable OriginalText original(Format readAs, String origin, byte[] utf8) {
    return null;
  }

  /**
   * For a binary format, the format that writes over {@code old} and keeps its schema.
   *
   * @param readAs this format with the options that the file was read with
   */
  public Format rewriting(Format readAs, FormatInput old) {
    return this;
  }

  /** The columns of the file that this format is {@link #rewriting}, in their order. */
  public List<String> oldColumns() {
    return List.of();
  }

  /** All the documents of a text that has no byte order mark. */
  public final List<Value> decodeAll(String origin, byte[] utf8) {
    return Flow.live(() -> decode(FormatInput.of(origin, new ByteArrayInputStream(utf8)))).toList();
  }

  /**
   * Adds the documents of a text up to its first error, and returns whether it has no error. A
   * program that stopped reading early may rewrite a file whose rest is malformed.
   */
  public final boolean decodeUntilFault(String origin, byte[] utf8, List<Value> documents) {
    try {
      Flow.live(() -> decode(FormatInput.of(origin, new ByteArrayInputStream(utf8))))
          .drain(Receiver.appendingTo(documents));
      return true;
    } catch (Failure failure) {
      if (failure.kind() != Kind.MALFORMED_DATA) {
        throw failure;
      }
      return false;
    }
  }

  /** Starts to decode. It may read, and need not close the input. */
  public abstract Cursor open(FormatInput input);

  /** Writes the whole form, and returns false if it has no lines, as an empty list may not. */
  public abstract boolean encodeWhole(Value value, Utf8Output out);

  /** The line that stands for elements past a limit, or null if the format has no room for one. */
  public @Nullable String omission(int count) {
    return "… " + count + " more not shown";
  }

  /** The elements of a collection; anything else counts as one. */
  public static List<Value> elementsOf(Value value) {
    return value instanceof Elements elements ? elements.toList() : List.of(value);
  }
}

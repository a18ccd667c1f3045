package dev.hqlbook.format.json;

import dev.hqlbook.format.ArrayMembers;
import dev.hqlbook.format.DocumentWriter;
import dev.hqlbook.format.Format;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.OriginalText;
import dev.hqlbook.format.ParallelDecoding;
import dev.hqlbook.format.TextDocumentWriter;
import dev.hqlbook.format.utf8.Utf8Input;
import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.Value;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * The {@code Json} format: values separated by any white space ({@code book/io/formats-json.md}).
 */
public final class JsonFormat extends Format {
  private final boolean members;

  /** Whether every document is one line, or none is; null leaves it to the kind of write. */
  private final @Nullable Boolean compact;

  public JsonFormat() {
    this(false, null);
  }

  /** The format with the options of {@code Json(…)}. */
  public JsonFormat(boolean members, @Nullable Boolean compact) {
    super("Json");
    this.members = members;
    this.compact = compact;
  }

  @Override
  public boolean givesMembers() {
    return members;
  }

  @Override
  public String show() {
    String options =
        (members ? ", members = true" : "") + (compact == null ? "" : ", compact = " + compact);
    return options.isEmpty() ? name() : name() + "(" + options.substring(2) + ")";
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JsonFormat that && show().equals(that.show());
  }

  @Override
  public int hashCode() {
    return show().hashCode();
  }

  /** A closing bracket ends a document with no line feed after it. */
  @Override
  public boolean canEndWith(int lastByte) {
    return lastByte == '\n' || lastByte == '}' || lastByte == ']';
  }

  @Override
  public boolean hasCompactForm() {
    return true;
  }

  @Override
  public Cursor open(FormatInput input) {
    Cursor large = members || input.isSpread() ? LargeArray.open(input, !members) : null;
    if (large != null) {
      return large;
    }
    Cursor documents =
        ParallelDecoding.decode(
            input, input.text(Utf8Input.LineEnds.LF), JsonDocuments.codec(input));
    return members ? new ArrayMembers(documents) : documents;
  }

  @Override
  public OriginalText original(Format readAs, String origin, byte[] utf8) {
    return new JsonOriginal(new JsonFormat(), origin, utf8);
  }

  @Override
  public boolean encodeWhole(Value value, Utf8Output out) {
    if (compact != null && compact) {
      new JsonWriter(out).putCompact(Data.of(value));
    } else {
      new JsonWriter(out).putIndented(Data.of(value), 0);
    }
    return true;
  }

  @Override
  public @Nullable String omission(int count) {
    return null;
  }

  @Override
  public DocumentWriter writer(OutputStream out) {
    return compact == null || compact ? compactLines(out) : indentedWriter(out);
  }

  /** A writer of each value as compact JSON on a line of its own. */
  static DocumentWriter compactLines(OutputStream out) {
    return TextDocumentWriter.independent(
        out,
        text -> {
          JsonWriter json = new JsonWriter(text);
          return value -> {
            json.putCompact(Data.of(value));
            text.put('\n');
          };
        });
  }

  @Override
  public DocumentWriter indentedWriter(OutputStream out) {
    return TextDocumentWriter.independent(
        out,
        text ->
            value -> {
              encodeWhole(value, text);
              text.put('\n');
            });
  }

  /** A writer of one array with no white space, whose closing bracket the caller writes. */
  public DocumentWriter arrayWriter(OutputStream out) {
    return new TextDocumentWriter(out) {
      private final JsonWriter json = new JsonWriter(text);
      private boolean begun;

      @Override
      public void put(Value value) {
        Value data = Data.of(value);
        text.put(begun ? ',' : '[');
        json.putCompact(data);
        begun = true;
      }
    };
  }
}

package dev.hqlbook.format.text;

import dev.hqlbook.format.Format;
import dev.hqlbook.format.OriginalText;
import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.util.List;

/**
 * Rewrites a file that was read as one string ({@code book/io/rewriting.md}). A string replaces it
 * verbatim, with no quotes or bullet. A final line end is added only if the old text had one.
 */
final class TextOriginal implements OriginalText {
  private final TextFormat format;
  private final List<Value> documents;

  /** What ends the old text's last line: LF, CRLF or nothing. */
  private final String lineEnd;

  TextOriginal(TextFormat format, String origin, byte[] text) {
    this.format = format;
    this.documents = format.decodeAll(origin, text);
    boolean endsLine = text.length > 0 && text[text.length - 1] == '\n';
    boolean returns = text.length > 1 && text[text.length - 2] == '\r';
    this.lineEnd = !endsLine ? "" : returns ? "\r\n" : "\n";
  }

  @Override
  public List<Value> documents() {
    return documents;
  }

  @Override
  public List<Value> documentsOf(Value whole, boolean sequence) {
    List<Value> elements = Format.elementsOf(whole);
    if (whole instanceof StringValue || (sequence && isOneString(elements))) {
      return elements;
    }
    return List.of(new StringValue(format.text(whole) + "\n"));
  }

  @Override
  public void write(List<Value> values, Utf8Output out) {
    if (isOneString(values)) {
      String text = ((StringValue) Some.unwrap(values.get(0))).value();
      out.put(!text.isEmpty() && !text.endsWith("\n") ? text + lineEnd : text);
    } else {
      values.forEach(value -> out.put(format.piece(value) + "\n"));
    }
  }

  private static boolean isOneString(List<Value> values) {
    return values.size() == 1 && Some.unwrap(values.get(0)) instanceof StringValue;
  }
}

package dev.hqlbook.sink;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.format.json.JsonText;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.util.BitSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Fills in a {@code dataTemplate}. Values are escaped, so none can end a line or add a JSON key.
 * See {@code book/sink/messages.md}.
 */
final class DataTemplate {
  private final Template template;
  private final UnaryOperator<Value> whole;
  private final boolean json;

  /** The holes that stand inside a string of a JSON template. */
  private final BitSet quoted = new BitSet();

  /** Takes {@code whole} to make what {@code {{json .}}} writes of a record. */
  DataTemplate(Template template, UnaryOperator<Value> whole) {
    this.template = template;
    this.whole = whole;
    Value sample = parse(String.join("0", template.texts()));
    json =
        sample instanceof DataRecord
            || sample instanceof ListValue
            || (String.join("", template.texts()).isBlank()
                && template.holes().size() == 1
                && template.holes().get(0) instanceof Template.Json);
    boolean inString = false;
    for (int hole = 0; hole < template.holes().size(); hole++) {
      String unescaped = template.texts().get(hole).replace("\\\\", "").replace("\\\"", "");
      inString ^= unescaped.chars().filter(c -> c == '"').count() % 2 == 1;
      quoted.set(hole, inString);
    }
  }

  /** Whether it is a JSON object or array with holes, or one hole of JSON. */
  boolean isJson() {
    return json;
  }

  String text(Value record, long now) {
    return template.fill(record, whole, now, this::escaped);
  }

  Value data(Value record, long now) {
    Value data = parse(text(record, now));
    if (data == null) {
      throw new Failure(Kind.MALFORMED_DATA, template.property() + " does not give JSON");
    }
    return data;
  }

  private String escaped(int hole, Value value) {
    if (json && !quoted.get(hole)) {
      boolean encoded = template.holes().get(hole) instanceof Template.Json;
      return encoded ? Printer.bare(value) : JsonText.compact(value);
    }
    String text = value instanceof StringValue string ? string.value() : JsonText.compact(value);
    if (!json) {
      return text.replace("\n", "\\n").replace("\r", "\\r");
    }
    String literal = JsonText.compact(new StringValue(text));
    return literal.substring(1, literal.length() - 1);
  }

  /** The one JSON value that the text is, or null. */
  private static @Nullable Value parse(String text) {
    try (Cursor values = Formats.JSON.decode(FormatInput.of("", text))) {
      Value first = values.next();
      return values.next() == null ? first : null;
    } catch (Failure notJson) {
      return null;
    }
  }
}

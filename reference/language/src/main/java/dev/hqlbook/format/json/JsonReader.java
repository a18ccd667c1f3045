package dev.hqlbook.format.json;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.hqlbook.format.bytes.DataLimit;
import dev.hqlbook.format.data.DecodedNumbers;
import dev.hqlbook.format.json.Shapes.Shape;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Builds values from Jackson's tokens ({@code book/io/formats-json.md}). */
final class JsonReader {
  /** Any integer of this many characters fits in 64 bits. */
  private static final int SHORT_INTEGER = 18;

  private final JsonTokens parser;
  private final Shapes shapes;
  private final Supplier<byte[]> documentText;

  /** The members of the lists and records that are open. */
  private Value[] stack = new Value[64];

  private int top;

  /** {@code documentText} gives the bytes of the document whose last token was just read. */
  JsonReader(InputStream in, Shapes shapes, Supplier<byte[]> documentText) {
    try {
      this.parser = JsonTokens.of(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    this.shapes = shapes;
    this.documentText = documentText;
  }

  /** The next top-level value, or null if there is none. */
  @Nullable Value next() throws IOException {
    JsonToken token = parser.nextToken();
    return token == null ? null : value(token, shapes.root(), 0);
  }

  /** Moves into the next top-level value if it is an array, and says whether it is. */
  boolean enterArray() throws IOException {
    return parser.nextToken() == JsonToken.START_ARRAY;
  }

  /** The next member of that array, read as a document is, or null after the last. */
  @Nullable Value nextMember() throws IOException {
    JsonToken token = parser.nextToken();
    return token == JsonToken.END_ARRAY ? null : value(token, shapes.root(), 0);
  }

  /** Checks the next member of that array and moves past it. False if the array ends. */
  boolean skipMember() throws IOException {
    boolean found = skipValue(1);
    parser.finishToken();
    return found;
  }

  boolean isAtEnd() throws IOException {
    return parser.nextToken() == null;
  }

  /** How many bytes the parser has moved past. */
  long consumed() {
    return parser.consumed();
  }

  /** Returns the parser's buffers to Jackson's pool. */
  void close() {
    try {
      parser.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Value value(JsonToken token, Shape place, int depth) throws IOException {
    return switch (token) {
      case VALUE_STRING -> string(place);
      case VALUE_NUMBER_INT -> integer();
      case VALUE_NUMBER_FLOAT -> decimal();
      case VALUE_TRUE -> BoolValue.TRUE;
      case VALUE_FALSE -> BoolValue.FALSE;
      case START_OBJECT -> record(depth == 0 ? place : place.inner(), depth + 1);
      case START_ARRAY -> list(place, depth + 1);
      default -> Empty.NULL;
    };
  }

  private Value record(Shape empty, int depth) throws IOException {
    DataLimit.NESTING.check(depth);
    int from = top;
    Shape shape = empty;
    for (Shape longer = nextKey(shape); longer != null; longer = nextKey(shape)) {
      shape = longer;
      DataLimit.MEMBERS.check(parser.getParsingContext().getEntryCount());
      if (shape.used) {
        push(value(parser.nextToken(), shape, depth));
      } else {
        skipValue(depth);
      }
    }
    top = from;
    return shape.partial
        ? shape.partialRecord(stack, from, documentText.get())
        : shape.record(stack, from);
  }

  private @Nullable Shape nextKey(Shape shape) throws IOException {
    Shape likely = shape.likely();
    SerializedString spelling = likely == null ? null : likely.spelling();
    if (spelling == null) {
      parser.nextToken();
    } else if (parser.nextFieldName(spelling)) {
      return likely;
    }
    return parser.hasToken(JsonToken.FIELD_NAME) ? shape.then(parser.currentName()) : null;
  }

  private Value list(Shape place, int depth) throws IOException {
    DataLimit.NESTING.check(depth);
    int from = top;
    for (JsonToken token = parser.nextToken();
        token != JsonToken.END_ARRAY;
        token = parser.nextToken()) {
      DataLimit.MEMBERS.check(top - from + 1L);
      push(value(token, place, depth));
    }
    Value[] items = new Value[top - from];
    System.arraycopy(stack, from, items, 0, items.length);
    top = from;
    return items.length == 0 ? ListValue.EMPTY : new ListValue(Arrays.asList(items));
  }

  /**
   * Skips a value without building it, but fails wherever {@link #value} would. False if a closing
   * bracket came instead.
   */
  private boolean skipValue(int depth) throws IOException {
    int open = 0;
    do {
      if (open > 0) {
        DataLimit.MEMBERS.check(parser.getParsingContext().getEntryCount());
      }
      JsonToken token = parser.nextToken();
      if (token.isStructStart()) {
        DataLimit.NESTING.check((long) depth + ++open);
      } else if (token.isStructEnd()) {
        open--;
      } else if (token.isNumeric()) {
        DataLimit.NUMBER_LENGTH.check(parser.getTextLength());
        if (token == JsonToken.VALUE_NUMBER_FLOAT && hasExponent()) {
          DecodedNumbers.decimal(parser.getText());
        }
      }
    } while (open > 0);
    return open == 0;
  }

  /**
   * Reads a string. Only values of keys that the program names are interned, as that costs a
   * lookup.
   */
  private Value string(Shape place) throws IOException {
    return parser.string(place.isHinted() ? shapes.strings() : null);
  }

  private Value integer() throws IOException {
    int length = parser.getTextLength();
    if (length <= SHORT_INTEGER) {
      return new IntValue(parser.getLongValue());
    }
    DataLimit.NUMBER_LENGTH.check(length);
    return DecodedNumbers.integer(parser.getBigIntegerValue());
  }

  private Value decimal() throws IOException {
    int length = parser.getTextLength();
    DataLimit.NUMBER_LENGTH.check(length);
    if (length > SHORT_INTEGER || hasExponent()) {
      return DecodedNumbers.decimal(parser.getText());
    }
    char[] chars = parser.getTextCharacters();
    int from = parser.getTextOffset();
    long digits = 0;
    int scale = 0;
    for (int i = from; i < from + length; i++) {
      if (chars[i] == '.') {
        scale = from + length - 1 - i;
      } else if (chars[i] != '-') {
        digits = 10 * digits + (chars[i] - '0');
      }
    }
    return new DecimalValue(chars[from] == '-' ? -digits : digits, scale);
  }

  private boolean hasExponent() throws IOException {
    char[] chars = parser.getTextCharacters();
    int from = parser.getTextOffset();
    for (int i = from + parser.getTextLength() - 1; i > from; i--) {
      if (chars[i] > '9') {
        return true;
      }
    }
    return false;
  }

  private void push(Value value) {
    if (top == stack.length) {
      stack = Arrays.copyOf(stack, 2 * top);
    }
    stack[top++] = value;
  }
}

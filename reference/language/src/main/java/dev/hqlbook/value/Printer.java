package dev.hqlbook.value;

import dev.hqlbook.runtime.Guard;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import java.util.List;
import java.util.Locale;

/**
 * Prints a value as one line. Printed Data reads back as an equal value. See {@code
 * book/language/data.md}.
 */
public final class Printer {
  /** Messages cut a value after this many characters. */
  private static final int BRIEF = 120;

  private final StringBuilder text = new StringBuilder();

  private Printer() {}

  public static String of(Value value) {
    return new Printer().print(value).toString();
  }

  /** As {@link #of}, but a string, even inside an Option, has no quotes. */
  public static String bare(Value value) {
    return Some.unwrap(value) instanceof StringValue string ? string.value() : of(value);
  }

  /** As {@link #of}, cut short for a message. */
  public static String brief(Value value) {
    return cut(of(value));
  }

  /** Text cut short for a message. */
  public static String cut(String text) {
    return text.codePointCount(0, text.length()) <= BRIEF
        ? text
        : text.substring(0, text.offsetByCodePoints(0, BRIEF)) + "…";
  }

  /** A string as its literal. */
  public static String quoted(String string) {
    return of(new StringValue(string));
  }

  private StringBuilder print(Value value) {
    Guard.poll();
    Guard.requireCharacters(text.length());
    return switch (value.kind()) {
      case SCALAR -> printScalar((Scalar) value);
      case ABSENT -> text.append("none");
      case UNIT -> text.append("()");
      case SOME -> print(Some.unwrap(value));
      case RESULT -> printResult((ResultValue) value);
      case LIST -> printAll("[", ((Elements) value).toList(), "]");
      case SET -> printAll("{", ((Elements) value).toList(), "}");
      case STREAM -> text.append("<stream>");
      case MAPPING -> printMapping((Mapping) value);
      case RECORD -> printRecord((RecordValue) value);
      case FUNCTION -> printFunction((FunctionValue) value);
      case OPAQUE -> text.append(((Opaque) value).show());
    };
  }

  private StringBuilder printScalar(Scalar scalar) {
    return switch (scalar.scalarKind()) {
      case STRING -> printString(scalar.text());
      case BYTES -> text.append(((BytesValue) scalar).printed());
      case INT, DECIMAL, FLOAT, BOOL, DATE, DATE_TIME, INSTANT, DURATION ->
          text.append(scalar.text());
    };
  }

  private StringBuilder printResult(ResultValue result) {
    return printAll(result.ok() ? "ok(" : "err(", List.of(result.content()), ")");
  }

  private StringBuilder printFunction(FunctionValue function) {
    String name = function.name() == null ? "" : function.name() + " : ";
    return text.append("<function ").append(name).append(function.type()).append('>');
  }

  private StringBuilder printAll(String open, List<Value> values, String close) {
    text.append(open);
    String separator = "";
    for (Value value : values) {
      text.append(separator);
      print(value);
      separator = ", ";
    }
    return text.append(close);
  }

  private StringBuilder printMapping(Mapping mapping) {
    boolean data = mapping.flavor() == Mapping.Flavor.DATA;
    text.append(
        switch (mapping.flavor()) {
          case DATA -> "{";
          case MAP -> "Map {";
          case ORDERED_MAP -> "OrderedMap {";
          case SORTED_MAP -> "SortedMap {";
        });
    int start = text.length();
    mapping.forEach(
        (key, value) -> {
          text.append(text.length() > start ? ", " : "");
          if (data && key instanceof StringValue name && isName(name.value())) {
            text.append(name.value());
          } else {
            print(key);
          }
          text.append(": ");
          print(value);
        });
    return text.append(data && mapping.size() == 0 ? ":}" : "}");
  }

  private StringBuilder printRecord(RecordValue record) {
    if (record.def().equals(Types.GROUP)) {
      print(record.field(0));
      text.append(": ");
      return print(record.field(1));
    }
    if (record.def().equals(Types.LOG_EVENT)) {
      return printEvent(record);
    }
    boolean fork = record.def().isFork();
    text.append(fork ? "{" : record.def().name() + "(");
    List<TypeDef.Field> fields = record.def().fields();
    for (int i = 0; i < fields.size(); i++) {
      String name = fields.get(i).name();
      text.append(i > 0 ? ", " : "")
          .append(isName(name) ? name : quoted(name))
          .append(fork ? ": " : " = ");
      print(record.field(i));
    }
    return text.append(fork ? '}' : ')');
  }

  /** A line of a log. See {@code book/library/logging.md}. */
  private StringBuilder printEvent(RecordValue event) {
    text.append(bare(event.field(0)).toUpperCase(Locale.ROOT));
    text.append(' ').append(bare(event.field(1))).append(' ').append(bare(event.field(2)));
    if (event.field(3) instanceof Mapping data && data.size() == 0) {
      return text;
    }
    text.append(' ');
    return print(event.field(3));
  }

  private StringBuilder printString(String string) {
    text.append('"');
    for (int i = 0; i < string.length(); i++) {
      char c = string.charAt(i);
      switch (c) {
        case '"' -> text.append("\\\"");
        case '\\' -> text.append("\\\\");
        case '\n' -> text.append("\\n");
        case '\t' -> text.append("\\t");
        case '\r' -> text.append("\\r");
        default -> text.append(c);
      }
    }
    return text.append('"');
  }

  private static boolean isName(String key) {
    return !key.isEmpty()
        && !Character.isDigit(key.codePointAt(0))
        && key.codePoints().allMatch(c -> c == '_' || Character.isLetterOrDigit(c));
  }
}

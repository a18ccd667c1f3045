package dev.hqlbook.value;

import dev.hqlbook.host.Guard;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import java.util.List;

/** The printed form of a value: one line that, for Data, reads back as an equal value. */
public final class Printer {
  /** Messages cut a value after this many characters. */
  private static final int BRIEF = 120;

  private final StringBuilder text = new StringBuilder();

  private Printer() {}

  public static String of(Value value) {
    Printer printer = new Printer();
    printer.print(value);
    return printer.text.toString();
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

  private void print(Value wrapped) {
    Guard.poll();
    Guard.requireCharacters(text.length());
    Value value = Some.unwrap(wrapped);
    if (value instanceof StringValue string) {
      printString(string.value());
    } else if (value instanceof IntValue integer) {
      text.append(integer.value());
    } else if (value instanceof DecimalValue decimal) {
      text.append(decimal.value().toPlainString());
    } else if (value instanceof FloatValue real) {
      text.append(NumberText.of(real.value()));
    } else if (value instanceof BoolValue bool) {
      text.append(bool.value());
    } else if (value instanceof Empty) {
      text.append(value == Empty.UNIT ? "()" : "none");
    } else if (value instanceof ResultValue result) {
      printAll(result.ok() ? "ok(" : "err(", List.of(result.content()), ")");
    } else if (value instanceof SetValue set) {
      printAll("{", set.toList(), "}");
    } else if (Data.isList(value)) {
      printAll("[", ((Elements) value).toList(), "]");
    } else if (value instanceof Mapping mapping) {
      printMapping(mapping);
    } else if (value instanceof RecordValue record) {
      printRecord(record);
    } else if (value instanceof FunctionValue function) {
      String name = function.name() == null ? "" : function.name() + " : ";
      text.append("<function ").append(name).append(function.type()).append('>');
    } else {
      text.append(value instanceof Opaque opaque ? opaque.show() : "<stream>");
    }
  }

  private void printAll(String open, List<Value> values, String close) {
    text.append(open);
    String separator = "";
    for (Value value : values) {
      text.append(separator);
      print(value);
      separator = ", ";
    }
    text.append(close);
  }

  private void printMapping(Mapping mapping) {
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
    text.append(data && mapping.size() == 0 ? ":}" : "}");
  }

  private void printRecord(RecordValue record) {
    if (record.def().equals(Types.GROUP)) {
      print(record.field(0));
      text.append(": ");
      print(record.field(1));
      return;
    }
    text.append(record.def().name()).append('(');
    List<TypeDef.Field> fields = record.def().fields();
    for (int i = 0; i < fields.size(); i++) {
      String name = fields.get(i).name();
      text.append(i > 0 ? ", " : "").append(isName(name) ? name : quoted(name)).append(" = ");
      print(record.field(i));
    }
    text.append(')');
  }

  private void printString(String string) {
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
    text.append('"');
  }

  private static boolean isName(String key) {
    return !key.isEmpty()
        && !Character.isDigit(key.codePointAt(0))
        && key.codePoints().allMatch(c -> c == '_' || Character.isLetterOrDigit(c));
  }
}

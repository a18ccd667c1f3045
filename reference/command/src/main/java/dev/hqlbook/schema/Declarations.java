package dev.hqlbook.schema;

import dev.hqlbook.library.Catalog;
import dev.hqlbook.syntax.Lexer;
import dev.hqlbook.syntax.Token;
import dev.hqlbook.types.CoreTraits;
import dev.hqlbook.value.Printer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes a {@link Shape} as the types that read it. See {@code book/cli/schema.md}. */
public final class Declarations {
  /** An inner record with more keys than this, none common and all alike, is taken for a map. */
  private static final int MANY_KEYS = 32;

  /** A longer field does not push the comments of the others to the right. */
  private static final int ALIGNED_WIDTH = 40;

  private static final String ROW = "Row";

  private final List<String> declared = new ArrayList<>();
  private final Set<String> names = new HashSet<>();

  /** How often each name has been asked for. */
  private final Map<String, Integer> uses = new HashMap<>();

  private Declarations() {}

  /**
   * A program that declares the types, and binds {@code rows} to a typed read.
   *
   * @param read the expression that reads the documents, as a Stream
   */
  public static String program(Shape documents, String read) {
    Declarations types = new Declarations();
    String type = types.orNull(documents, ROW);
    long count = documents.present + documents.nulls;
    return "// %d document%s\n%srows : Stream<%s> = %s\n"
        .formatted(count, count == 1 ? "" : "s", String.join("", types.declared), type, read);
  }

  /** The type of a place that cannot be an optional field. Data holds a null as it is. */
  private String orNull(Shape shape, String name) {
    String type = typeOf(shape, name);
    return shape.nulls == 0 || shape.form() == Shape.Form.DATA ? type : "Option<" + type + ">";
  }

  private String typeOf(Shape shape, String name) {
    return switch (shape.form()) {
      case DATA -> shape.present == 0 && shape.hasEmptyCells ? "String" : "Data";
      case SCALAR -> Objects.requireNonNull(shape.scalars.kind()).type().toString();
      case LIST -> "List<" + (shape.members == null ? "Data" : orNull(shape.members, name)) + ">";
      case RECORD -> recordOrMap(shape, name);
    };
  }

  private String recordOrMap(Shape shape, String name) {
    if (!name.equals(ROW) && looksLikeMap(shape)) {
      shape.poolRareKeys();
    }
    if (shape.fields.isEmpty()) {
      return "Map<String, " + (shape.others == null ? "Data" : orNull(shape.others, name)) + ">";
    }
    String own = unused(name);
    int place = declared.size();
    declared.add("");
    Map<String, String> comments = new LinkedHashMap<>();
    shape.fields.forEach(
        (key, field) -> {
          String optional = field.present < shape.records ? "?" : "";
          String line = fieldName(key) + optional + " : " + typeOf(field, typeName(key));
          comments.put(line, comment(field, shape.records));
        });
    int width =
        comments.keySet().stream()
            .mapToInt(String::length)
            .filter(length -> length <= ALIGNED_WIDTH)
            .max()
            .orElse(0);
    StringBuilder text = new StringBuilder("type " + own);
    text.append(shape.others == null ? " {\n" : " : Data {  // and other keys, which vary\n");
    comments.forEach(
        (line, comment) -> {
          String gap = " ".repeat(Math.max(0, width - line.length()));
          text.append("  " + line + gap + "  // " + comment + "\n");
        });
    declared.set(place, text + "}\n");
    return own;
  }

  private static boolean looksLikeMap(Shape shape) {
    return shape.fields.size() > MANY_KEYS
        && shape.fields.values().stream().noneMatch(shape::isCommon)
        && shape.fields.values().stream()
                .map(
                    field ->
                        field.form() == Shape.Form.SCALAR ? field.scalars.kind() : field.form())
                .distinct()
                .count()
            == 1;
  }

  private static String comment(Shape field, long records) {
    long absent = records - field.present;
    long percent = Math.round(100.0 * absent / records);
    String share =
        percent == 0 && absent > 0
            ? "<1"
            : percent == 100 && absent < records ? ">99" : Long.toString(percent);
    Shape inner = field;
    while (inner.scalars.isEmpty() && inner.members != null) {
      inner = inner.members;
    }
    String example = inner.scalars.example();
    return share + "% null" + (example == null ? "" : ", e.g. " + example);
  }

  private static String fieldName(String key) {
    boolean isPlain =
        key.matches("[A-Za-z_][A-Za-z0-9_]*")
            && !Lexer.SOFT_KEYWORDS.contains(key)
            && Lexer.tokens(key).get(0).kind() == Token.Kind.NAME;
    if (isPlain) {
      return key;
    }
    // A literal has no escape for a carriage return, and holds one as it is.
    return Arrays.stream(key.split("\r", -1))
        .map(Printer::quoted)
        .map(part -> part.substring(1, part.length() - 1))
        .collect(Collectors.joining("\r", "\"", "\""));
  }

  /** The words of a key in PascalCase. */
  private static String typeName(String key) {
    StringBuilder name = new StringBuilder();
    for (String word : key.split("[^A-Za-z0-9]+", -1)) {
      if (!word.isEmpty()) {
        name.append(word.substring(0, 1).toUpperCase(Locale.ROOT)).append(word.substring(1));
      }
    }
    boolean fits = !name.isEmpty() && Character.isLetter(name.charAt(0));
    return fits && !ROW.contentEquals(name) ? name.toString() : "Inner" + name;
  }

  /** The name, with a number if the language or an earlier declaration has it. */
  private String unused(String wanted) {
    while (true) {
      int use = uses.merge(wanted, 1, Integer::sum);
      String name = use == 1 ? wanted : wanted + use;
      if (!isBuiltIn(name) && names.add(name)) {
        return name;
      }
    }
  }

  private static boolean isBuiltIn(String name) {
    return name.equals("Self")
        || CoreTraits.named(name) != null
        || Catalog.STANDARD.type(name) != null
        || !Catalog.STANDARD.named(name).isEmpty();
  }
}

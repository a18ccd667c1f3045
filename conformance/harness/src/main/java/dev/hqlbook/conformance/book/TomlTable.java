package dev.hqlbook.conformance.book;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.toml.TomlFactory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * A TOML table with typed accessors. A wrong value is recorded with its file and line and read as
 * the default, so that one run reports every error.
 */
final class TomlTable {
  /** A string, number, truth value, list of values or {@link TomlTable}, under its dotted key. */
  private record Value(Object content, SourceText source, List<String> keys, BookErrors faults) {
    /** An error at this value's line, which is searched for: the TOML reader keeps no positions. */
    BookException fault(String cause) {
      List<String> lines = source.text().lines().toList();
      int line = 0;
      for (String key : keys) {
        Pattern named = Pattern.compile("(?<![\\w-])" + Pattern.quote(key) + "[\"']?\\s*[=.\\]]");
        for (int i = line; i < lines.size(); i++) {
          if (!lines.get(i).strip().startsWith("#") && named.matcher(lines.get(i)).find()) {
            line = i;
            break;
          }
        }
      }
      return source.fault(line + 1, "`" + String.join(".", keys) + "` " + cause);
    }

    <T> Optional<T> as(Class<T> type, String description) {
      if (!type.isInstance(content)) {
        faults.add(fault("must be " + description));
        return Optional.empty();
      }
      return Optional.of(type.cast(content));
    }
  }

  private final Map<String, Value> values = new LinkedHashMap<>();

  /** Parses a file. Its tables record their wrong values in {@code faults}. */
  static TomlTable read(Path file, BookErrors faults) {
    SourceText source = SourceText.read(file);
    try (JsonParser parser = new TomlFactory().createParser(source.text())) {
      parser.nextToken();
      return (TomlTable) value(parser, source, List.of(), faults).content();
    } catch (JsonProcessingException e) {
      int line = e.getLocation() == null ? 1 : Math.max(1, e.getLocation().getLineNr());
      throw source.fault(line, "not TOML: " + e.getOriginalMessage());
    } catch (IOException e) {
      throw BookException.of(file, e);
    }
  }

  private static Value value(
      JsonParser parser, SourceText source, List<String> keys, BookErrors faults)
      throws IOException {
    if (keys.size() > 8) {
      throw new Value("", source, keys, faults).fault("is nested too deeply");
    }
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      TomlTable table = new TomlTable();
      while (parser.nextToken() != JsonToken.END_OBJECT) {
        String key = parser.currentName();
        List<String> inner = new ArrayList<>(keys);
        inner.add(key);
        parser.nextToken();
        table.values.put(key, value(parser, source, inner, faults));
      }
      return new Value(table, source, keys, faults);
    }
    if (token == JsonToken.START_ARRAY) {
      List<Value> elements = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        elements.add(value(parser, source, keys, faults));
      }
      return new Value(elements, source, keys, faults);
    }
    Object scalar = token.isNumeric() ? parser.getNumberValue() : parser.getText();
    return new Value(token.isBoolean() ? parser.getBooleanValue() : scalar, source, keys, faults);
  }

  /** Merges another table into this one: tables merge key by key, and any other value replaces. */
  void overlay(TomlTable upper) {
    upper.values.forEach(
        (key, value) -> {
          Value lower = values.get(key);
          if (lower != null
              && lower.content() instanceof TomlTable below
              && value.content() instanceof TomlTable above) {
            below.overlay(above);
          } else {
            values.put(key, value);
          }
        });
  }

  Set<String> keys() {
    return values.keySet();
  }

  boolean has(String key) {
    return values.containsKey(key);
  }

  boolean hasTable(String key) {
    return has(key) && get(key).content() instanceof TomlTable;
  }

  TomlTable allowing(String... known) {
    List<String> allowed = List.of(known);
    for (String key : keys()) {
      if (!allowed.contains(key)) {
        reject(key, "is no setting" + NearestWord.hint(key, allowed));
      }
    }
    return this;
  }

  /** Records that a key's value is wrong. */
  void reject(String key, String cause) {
    get(key).faults().add(get(key).fault(cause));
  }

  /** The file that set a key. */
  Path fileOf(String key) {
    return get(key).source().file();
  }

  String string(String key, String otherwise) {
    return has(key) ? get(key).as(String.class, "a string").orElse(otherwise) : otherwise;
  }

  @Nullable String string(String key) {
    return has(key) ? string(key, "") : null;
  }

  String choice(String key, String... choices) {
    String given = string(key, choices[0]);
    if (!List.of(choices).contains(given)) {
      reject(key, "must be one of: " + String.join(", ", choices));
    }
    return given;
  }

  int number(String key, int otherwise) {
    return has(key) ? get(key).as(Integer.class, "a whole number").orElse(otherwise) : otherwise;
  }

  boolean flag(String key) {
    return has(key) && get(key).as(Boolean.class, "true or false").orElse(false);
  }

  List<String> strings(String key, List<String> otherwise) {
    return has(key) ? list(key, String.class, "a list of strings") : otherwise;
  }

  /** Compiles a key's regular expression; a wrong one is recorded and read as the empty pattern. */
  Pattern pattern(String key, String text) {
    try {
      return Pattern.compile(text);
    } catch (PatternSyntaxException e) {
      reject(key, "is no regular expression: " + e.getDescription());
      return Pattern.compile("");
    }
  }

  TomlTable table(String key) {
    return has(key)
        ? get(key).as(TomlTable.class, "a table").orElseGet(TomlTable::new)
        : new TomlTable();
  }

  List<TomlTable> tables(String key) {
    return has(key) ? list(key, TomlTable.class, "a list of tables") : List.of();
  }

  /** This table, all of whose values are strings. */
  Map<String, String> asStrings() {
    Map<String, String> strings = new LinkedHashMap<>();
    keys().forEach(key -> strings.put(key, string(key, "")));
    return strings;
  }

  private <T> List<T> list(String key, Class<T> type, String description) {
    List<?> elements = get(key).as(List.class, description).orElse(List.of());
    return elements.stream()
        .flatMap(element -> ((Value) element).as(type, description).stream())
        .toList();
  }

  private Value get(String key) {
    return Objects.requireNonNull(values.get(key));
  }
}

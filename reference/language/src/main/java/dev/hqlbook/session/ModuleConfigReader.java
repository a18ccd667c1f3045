package dev.hqlbook.session;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.toml.TomlFactory;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Source;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.io.fs.OsErrors;
import dev.hqlbook.syntax.Parser;
import dev.hqlbook.syntax.Statement;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code .hql/config.toml}. Only a run that has such a file loads the TOML library. */
final class ModuleConfigReader {
  private final Source source;
  private final Path directory;
  private final List<Path> roots = new ArrayList<>();
  private final List<Statement.Import> imports = new ArrayList<>();

  private ModuleConfigReader(Source source, Path directory) {
    this.source = source;
    this.directory = directory;
  }

  /** Reads the file's text. Its roots start at {@code directory}. */
  static ModuleConfig read(Source source, Path directory) {
    ModuleConfigReader reader = new ModuleConfigReader(source, directory);
    try (JsonParser toml = new TomlFactory().createParser(source.text())) {
      toml.nextToken();
      for (String key = toml.nextFieldName(); key != null; key = toml.nextFieldName()) {
        toml.nextToken();
        if (key.equals("modules")) {
          reader.table(toml);
        } else {
          toml.skipChildren();
        }
      }
    } catch (JsonProcessingException e) {
      long offset = e.getLocation() == null ? 0 : e.getLocation().getCharOffset();
      int at = (int) Math.max(0, Math.min(offset, source.text().stripTrailing().length()));
      throw invalid("this is not TOML: " + e.getOriginalMessage(), new Span(source, at, at));
    } catch (IOException e) {
      throw OsErrors.failure(source.origin(), e);
    }
    return new ModuleConfig(reader.roots, reader.imports);
  }

  private void table(JsonParser toml) throws IOException {
    if (toml.currentToken() != JsonToken.START_OBJECT) {
      throw invalid("`modules` is a table", find("modules", 0));
    }
    int start = find("modules", 0).end();
    for (String key = toml.nextFieldName(); key != null; key = toml.nextFieldName()) {
      Span place = find(key, start);
      if (!key.equals("roots") && !key.equals("import")) {
        throw invalid("`[modules]` has `roots` and `import`, and no `" + key + "`", place);
      }
      boolean isList = toml.nextToken() == JsonToken.START_ARRAY;
      while (isList && toml.nextToken() == JsonToken.VALUE_STRING) {
        Span item = find(toml.getText(), place.end());
        if (key.equals("roots")) {
          roots.add(root(toml.getText(), item));
        } else {
          imports.add(statement(toml.getText(), item));
        }
      }
      if (toml.currentToken() != JsonToken.END_ARRAY) {
        throw invalid("`" + key + "` is a list of strings", place);
      }
    }
  }

  private Path root(String text, Span place) {
    try {
      return directory.resolve(text).normalize();
    } catch (InvalidPathException e) {
      throw invalid("this root is no path", place);
    }
  }

  /** The import that an entry stands for, with the entry as its place. */
  private Statement.Import statement(String entry, Span place) {
    String text = entry.startsWith("from ") ? entry : "import " + entry;
    String refusal = "an entry of `import` is a module's name or a `from` statement";
    List<Statement> statements;
    try {
      statements = Parser.program(new Source(source.origin(), text));
    } catch (Failure unparsed) {
      throw invalid(refusal, place);
    }
    if (statements.size() != 1 || !(statements.get(0) instanceof Statement.Import parsed)) {
      throw invalid(refusal, place);
    }
    List<Statement.ImportItem> items = parsed.items().stream().map(item -> item.at(place)).toList();
    return new Statement.Import(parsed.module(), parsed.alias(), items, place);
  }

  /** Searches for a key or a value outside comments, as the TOML reader keeps no positions. */
  private Span find(String word, int from) {
    Matcher matcher =
        Pattern.compile("#.*|(?<![\\w-])(" + Pattern.quote(word) + ")(?![\\w-])")
            .matcher(source.text())
            .region(from, source.text().length());
    while (matcher.find()) {
      if (matcher.group(1) != null) {
        return new Span(source, matcher.start(), matcher.end());
      }
    }
    return new Span(source, from, from);
  }

  private static Failure invalid(String message, Span place) {
    return new Failure(Kind.INVALID_IMPORT, message, place);
  }
}

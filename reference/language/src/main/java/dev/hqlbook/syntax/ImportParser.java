package dev.hqlbook.syntax;

import dev.hqlbook.syntax.Statement.ImportItem;
import java.util.ArrayList;
import java.util.List;

/** Parses {@code import} and {@code from} statements. See {@code book/language/grammar.md}. */
final class ImportParser {
  private final Tokens tokens;

  ImportParser(Tokens tokens) {
    this.tokens = tokens;
  }

  Statement.Import statement() {
    Token keyword = tokens.next();
    String module = tokens.dottedName();
    if (keyword.is("import")) {
      String alias = acceptOnLine("as") ? tokens.name("a name after `as`").text() : null;
      return new Statement.Import(module, alias, List.of(), tokens.since(keyword));
    }
    tokens.expect("import", "after the module's name");
    List<ImportItem> items = new ArrayList<>();
    do {
      items.add(item());
    } while (tokens.accept(","));
    return new Statement.Import(module, null, items, tokens.since(keyword));
  }

  private ImportItem item() {
    Token first = tokens.peek();
    String name = tokens.accept("*") ? "*" : tokens.name("a name or `*` to import").text();
    String alias = acceptOnLine("as") ? tokens.name("a name after `as`").text() : null;
    List<String> except = List.of();
    if (acceptOnLine("except")) {
      except =
          tokens.accept("(")
              ? tokens.separated(")", "the names to leave out", this::excepted)
              : List.of(excepted());
    }
    return new ImportItem(name, alias, except, tokens.since(first));
  }

  private String excepted() {
    return tokens.name("a name to leave out").text();
  }

  /** Takes a word that is a keyword only on the import's own line. */
  private boolean acceptOnLine(String word) {
    return !tokens.peek().startsLine() && tokens.accept(word);
  }
}

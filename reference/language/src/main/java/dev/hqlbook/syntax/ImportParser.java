package dev.hqlbook.syntax;

import dev.hqlbook.syntax.Statement.ImportItem;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
    String receiver = receiver();
    String name = tokens.accept("*") ? "*" : tokens.name("a name or `*` to import").text();
    String aliasReceiver = null;
    String alias = null;
    if (acceptOnLine("as")) {
      aliasReceiver = receiver();
      alias = pattern(name.equals("*"));
    }
    List<String> except = List.of();
    if (acceptOnLine("except")) {
      except =
          tokens.accept("(")
              ? tokens.separated(")", "the names to leave out", this::excepted)
              : List.of(excepted());
    }
    return new ImportItem(receiver, name, aliasReceiver, alias, except, tokens.since(first));
  }

  /** Takes the {@code String.} of {@code String.f}, if it is there. */
  private @Nullable String receiver() {
    if (!tokens.atName(0) || !tokens.peek(1).is(".")) {
      return null;
    }
    String type = tokens.next().text();
    tokens.next();
    return type;
  }

  /** Takes a new name, which may hold one {@code *} with no space around it. */
  private String pattern(boolean ofMany) {
    Token first = tokens.peek();
    if (tokens.accept("*")) {
      acceptTouchingName();
    } else {
      tokens.name("a name after `as`");
      if (tokens.touches(0) && tokens.accept("*")) {
        acceptTouchingName();
      }
    }
    String pattern = tokens.since(first).text();
    if (ofMany && !pattern.contains("*")) {
      throw tokens.refuse(
          "many names cannot all become one: put a `*` in the new name, as in `my_*`",
          tokens.since(first));
    }
    return pattern;
  }

  private void acceptTouchingName() {
    if (tokens.atName(0) && tokens.touches(0)) {
      tokens.next();
    }
  }

  private String excepted() {
    return tokens.name("a name to leave out").text();
  }

  /** Takes a word that is a keyword only on the import's own line. */
  private boolean acceptOnLine(String word) {
    return !tokens.peek().startsLine() && tokens.accept(word);
  }
}

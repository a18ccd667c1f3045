package dev.hqlbook;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.host.Host;
import dev.hqlbook.library.Catalog;
import dev.hqlbook.syntax.Lexer;
import dev.hqlbook.syntax.Token;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * HQL for a Java program. Any number of threads may use it at once, each with its own host. See
 * {@code book/start/embedding.md}.
 *
 * <pre>{@code
 * Program total = Hql.compile("prices | sum", "prices: List<Int>");
 * long cents = total.run(Map.of("prices", List.of(250, 199))).value(Long.class);
 * }</pre>
 *
 * <p>{@link #run} and {@link #check} print as the commands do, and a {@link Session} keeps bindings
 * from one such program to the next.
 */
public final class Hql {
  /** What diagnostics call a program that is given as text. */
  public static final String ORIGIN = "<expression>";

  private Hql() {}

  /** How a highlighter should show a piece of a program. */
  public enum Style {
    KEYWORD,
    /** A capitalised name: a type or a format. */
    TYPE,
    BUILTIN,
    NAME,
    NUMBER,
    STRING,
    SYMBOL,
    COMMENT,
    MISTAKE
  }

  /** A piece of a program, from index {@code start} up to {@code end}. */
  public record Lexeme(Style style, int start, int end) {}

  /**
   * What a built-in does for some of its signatures. Several may share a name.
   *
   * @param family the title under which it is listed
   * @param module what a program must import to use it, or null
   */
  public record Description(
      String name, String family, List<String> signatures, String text, @Nullable String module) {}

  /**
   * Checks a program, to be run any number of times. {@link Program#builder} has more options.
   *
   * @param parameters the names that each run binds, each written {@code name: Type}
   * @throws HqlException if the program has an error
   */
  public static Program compile(String program, String... parameters) {
    return Program.builder(program).parameters(parameters).compile();
  }

  /** Checks a program as {@code hql check} does, and says whether it is sound. */
  public static boolean check(String program, Host host) {
    return new Session(host, Settings.PLAIN).check(ORIGIN, program);
  }

  /** Runs a program as {@code hql eval} does, and says whether all went well. */
  public static boolean run(String program, Host host) {
    return new Session(host, Settings.PLAIN).run(ORIGIN, program);
  }

  /** The pieces of any text, in order, without the white space between them. It never fails. */
  public static List<Lexeme> tokens(String program) {
    List<Lexeme> pieces = new ArrayList<>();
    List<Token> tokens = Lexer.tokens(program);
    for (int i = 0; i < tokens.size() - 1; i++) {
      Token token = tokens.get(i);
      Style style = style(i > 0 ? tokens.get(i - 1).text() : "", token, tokens.get(i + 1).text());
      pieces.add(new Lexeme(style, token.start(), token.end()));
    }
    return pieces;
  }

  /** Every built-in, family by family. */
  public static List<Description> builtins() {
    List<Description> all = new ArrayList<>();
    for (Builtin one : Catalog.STANDARD.all()) {
      all.add(
          new Description(
              one.name(), one.family(), one.signatures(), one.description(), one.module()));
    }
    return all;
  }

  private static Style style(String before, Token token, String after) {
    return switch (token.kind()) {
      case NAME -> nameStyle(before, token.text(), after);
      case KEYWORD -> Style.KEYWORD;
      case NUMBER -> Style.NUMBER;
      case STRING -> Style.STRING;
      case SYMBOL -> Style.SYMBOL;
      case COMMENT -> Style.COMMENT;
      case MISTAKE, END -> Style.MISTAKE;
    };
  }

  private static Style nameStyle(String before, String name, String after) {
    boolean called = after.equals("(");
    if (after.equals(":") || after.equals("=") || (before.equals(".") && !called)) {
      return Character.isUpperCase(name.charAt(0)) ? Style.TYPE : Style.NAME;
    } else if (Lexer.SOFT_KEYWORDS.contains(name) && !called) {
      return Style.KEYWORD;
    } else if (Character.isUpperCase(name.charAt(0))) {
      return Style.TYPE;
    }
    for (Builtin builtin : Catalog.STANDARD.named(name)) {
      if (called || before.equals("|") || builtin.isConstant()) {
        return Style.BUILTIN;
      }
    }
    return Style.NAME;
  }
}

package dev.hqlbook.syntax;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.diagnostic.Source;
import dev.hqlbook.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The parser's cursor over the tokens, with operations to peek at, accept and expect a token. */
final class Tokens {
  /** How deep brackets, lambdas, types and blocks may nest. */
  private static final int MAX_NESTING = 1000;

  private final Source source;
  private final List<Token> tokens = new ArrayList<>();
  private int position;
  private int nesting;

  Tokens(Source source) {
    this.source = source;
    for (Token token : Lexer.tokens(source.text())) {
      if (token.kind() != Token.Kind.COMMENT) {
        tokens.add(token);
      }
    }
  }

  Token peek() {
    return peek(0);
  }

  Token peek(int ahead) {
    return tokens.get(Math.min(position + ahead, tokens.size() - 1));
  }

  Token previous() {
    return tokens.get(position - 1);
  }

  Token next() {
    Token token = peek();
    position++;
    return token;
  }

  boolean at(String word) {
    return peek().is(word);
  }

  boolean atName(int ahead) {
    return peek(ahead).kind() == Token.Kind.NAME;
  }

  /** A field's name may be any text, in quotes. */
  boolean atQuotedName(int ahead) {
    return peek(ahead).kind() == Token.Kind.STRING;
  }

  boolean atEnd() {
    return peek().kind() == Token.Kind.END;
  }

  /** Whether no space parts the token {@code ahead} from the one before it. */
  boolean touches(int ahead) {
    return peek(ahead).start() == peek(ahead - 1).end();
  }

  boolean accept(String word) {
    boolean found = at(word);
    if (found) {
      position++;
    }
    return found;
  }

  void expect(String word, String where) {
    if (!accept(word)) {
      throw expected("`" + word + "` " + where);
    }
  }

  /** Takes a closing {@code >}, even one that the lexer joined to a following {@code =}. */
  void expectAngle(String where) {
    Token joined = peek();
    if (joined.is(">=")) {
      int middle = joined.start() + 1;
      tokens.set(position, new Token(joined.kind(), "=", middle, joined.end(), false));
      tokens.add(position, new Token(joined.kind(), ">", joined.start(), middle, false));
    }
    expect(">", where);
  }

  Token name(String what) {
    if (!atName(0)) {
      throw expected(what);
    }
    return next();
  }

  /** Takes a name and any that dots join to it: {@code io.fs}. */
  String dottedName() {
    StringBuilder name = new StringBuilder(next().text());
    while (accept(".")) {
      name.append('.').append(name("a name after `.`").text());
    }
    return name.toString();
  }

  /** Parses comma-separated items through {@code close}. A trailing comma is allowed. */
  <T> List<T> separated(String close, String what, Supplier<T> item) {
    List<T> items = new ArrayList<>();
    while (!at(close)) {
      items.add(item.get());
      if (!accept(",")) {
        break;
      }
    }
    expect(close, "after " + what);
    return items;
  }

  /** Parses one level further in. */
  <T> T nested(Supplier<T> rule) {
    if (++nesting > MAX_NESTING) {
      String message = "a program nests at most " + MAX_NESTING + " levels deep";
      throw new Failure(Kind.LIMIT_EXCEEDED, message, span(peek()));
    }
    T result = rule.get();
    nesting--;
    return result;
  }

  Span span(Token token) {
    return new Span(source, token.start(), token.end());
  }

  /** The span from {@code first} through the last token consumed. */
  Span since(Token first) {
    return new Span(source, first.start(), previous().end());
  }

  Span since(Span first) {
    return new Span(source, first.start(), previous().end());
  }

  Failure expected(String what) {
    Failure failure = unexpected(what);
    String help = ForeignSyntax.help(source.text(), tokens, Math.min(position, tokens.size() - 1));
    return help == null ? failure : failure.with(Note.HELP, help);
  }

  private Failure unexpected(String what) {
    Token found = peek();
    if (found.kind() == Token.Kind.MISTAKE) {
      return refuse(found.text(), span(found));
    }
    if (atEnd()) {
      return refuse("expected " + what + ", found end of input", span(found)).atEndOfInput();
    }
    return refuse("expected " + what + ", found `" + span(found).text() + "`", span(found));
  }

  Failure refuse(String message, Span span) {
    return new Failure(Kind.UNEXPECTED_TOKEN, message, span);
  }
}

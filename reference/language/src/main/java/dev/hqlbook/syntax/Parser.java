package dev.hqlbook.syntax;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Source;
import dev.hqlbook.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Parses programs and statements. Parsing stops at the first {@link Failure}. See {@code
 * book/language/grammar.md}.
 */
public final class Parser {
  private final Tokens tokens;
  private final TypeParser types;
  private final ExprParser expressions;

  /** Whether an expression at the top level is steps that lack their input. */
  private boolean lacksInput;

  private Parser(Source source) {
    tokens = new Tokens(source);
    types = new TypeParser(tokens);
    expressions = new ExprParser(tokens, types);
  }

  /** The statements of a program. A module's own file may be checked or run as one. */
  public static List<Statement> program(Source source) {
    return new Parser(source).file(false);
  }

  /**
   * The statements of a short program, whose one expression comes last and is steps from a {@link
   * Expr.Hole}. See {@code book/cli/q.md}.
   */
  public static List<Statement> shortProgram(Source source) {
    Parser parser = new Parser(source);
    parser.lacksInput = true;
    return parser.file(false);
  }

  /** The statements of a file that is imported. */
  public static List<Statement> module(Source source) {
    return new Parser(source).file(true);
  }

  /** A program's parameter, which is the whole of the text: {@code name: Type}. */
  public static Map.Entry<String, TypeExpr> parameter(Source source) {
    Parser parser = new Parser(source);
    String name = parser.tokens.name("a parameter's name").text();
    parser.tokens.expect(":", "after a parameter's name");
    TypeExpr type = parser.types.type();
    if (!parser.tokens.atEnd()) {
      throw new Failure(
          Kind.UNEXPECTED_TOKEN,
          "nothing may follow a parameter's type",
          parser.tokens.span(parser.tokens.peek()));
    }
    return Map.entry(name, type);
  }

  /** The signature of a built-in. A constant's has no parameters. */
  public static Header signature(String text) {
    return new Parser(new Source("<built-in>", text)).header(true);
  }

  private List<Statement> file(boolean imported) {
    List<Statement> statements = new ArrayList<>();
    while (!tokens.atEnd()) {
      if (atWord("private") || atWord("internal")) {
        Statement.Private marker = hidden(imported || opensAsItsPathSays(statements));
        statements.add(marker);
        statements.add(marker.declaration());
      } else {
        statements.addAll(unpackOr(this::statement));
      }
      endOfLine();
      // A file with no header has a fault that says more.
      if (imported
          && statements.get(0) instanceof Statement.ModuleHeader
          && statements.get(statements.size() - 1) instanceof Statement.Expression bare) {
        throw tokens.refuse(
            "a module holds imports, declarations and bindings; bind this expression to a name",
            bare.span());
      }
    }
    return statements;
  }

  /** Whether the file is {@code a/b.hql} or {@code a/b/mod.hql}, and opens {@code module a.b}. */
  private static boolean opensAsItsPathSays(List<Statement> statements) {
    if (statements.isEmpty() || !(statements.get(0) instanceof Statement.ModuleHeader header)) {
      return false;
    }
    String file = "/" + header.span().source().origin();
    String path = "/" + header.name().replace('.', '/');
    return file.endsWith(path + ".hql") || file.endsWith(path + "/mod.hql");
  }

  private Statement.Private hidden(boolean inModule) {
    Span word = tokens.span(tokens.next());
    if (word.text().equals("internal")) {
      throw tokens.refuse(
          "`internal` is reserved: visibility across one package is admitted once every module"
              + " records its package; mark the declaration `private`, or leave it public",
          word);
    } else if (tokens.at("impl") && !atBinding()) {
      throw tokens.refuse("an `impl` is never private", word);
    } else if (!inModule) {
      throw tokens.refuse(
          "`private` belongs to a module: every declaration of a program is public, since no other"
              + " unit reads it",
          word);
    }
    Statement declaration = statement();
    if (declaration instanceof Statement.Expression
        || declaration instanceof Statement.Import
        || declaration instanceof Statement.ModuleHeader) {
      throw tokens.refuse("`private` stands before a function, a type, a trait or a binding", word);
    }
    return new Statement.Private(declaration, word);
  }

  private Statement moduleHeader() {
    Token keyword = tokens.next();
    String name = tokens.dottedName();
    TypeExpr receiver = !tokens.peek().startsLine() && tokens.accept("for") ? types.type() : null;
    List<TypeExpr> traits = new ArrayList<>();
    if (receiver != null && tokens.accept(":")) {
      do {
        traits.add(types.type());
      } while (tokens.accept(","));
    }
    return new Statement.ModuleHeader(name, receiver, traits, tokens.since(keyword));
  }

  private Statement statement() {
    if (atWord("fn")) {
      return function(false);
    } else if (atWord("trait")) {
      return new TraitParser(tokens, types, this::function).trait();
    } else if (atWord("impl") || (tokens.at("impl") && TraitParser.atGenericImpl(tokens))) {
      return new TraitParser(tokens, types, this::function).impl();
    } else if (atWord("type") || (tokens.at("abstract") && tokens.peek(1).is("type"))) {
      return types.declaration(expressions);
    } else if (atWord("module")) {
      return moduleHeader();
    } else if (atWord("import") || atWord("from")) {
      return new ImportParser(tokens).statement();
    } else if (AliasParser.isNext(tokens)) {
      return AliasParser.alias(tokens, expressions);
    } else if (lacksInput && !atBinding()) {
      Expr steps = expressions.openSteps();
      if (!tokens.atEnd()) {
        throw tokens.expected("`|` or the end of the steps");
      }
      return new Statement.Expression(steps, steps.span());
    }
    return bindingOrExpression();
  }

  /** Whether a contextual keyword comes next. It is a keyword only before a name. */
  private boolean atWord(String word) {
    return tokens.at(word) && tokens.atName(1) && !tokens.peek(1).startsLine();
  }

  private List<Statement> unpackOr(Supplier<Statement> other) {
    return UnpackParser.isNext(tokens)
        ? UnpackParser.bindings(tokens, expressions)
        : List.of(other.get());
  }

  private boolean atBinding() {
    return tokens.atName(0) && (tokens.peek(1).is("=") || tokens.peek(1).is(":"));
  }

  private Statement bindingOrExpression() {
    if (!atBinding()) {
      Expr value = expressions.expression();
      return new Statement.Expression(value, value.span());
    }
    Token name = tokens.next();
    TypeExpr type = tokens.accept(":") ? types.type() : null;
    tokens.expect("=", "after a binding's type");
    return new Statement.Binding(name.text(), type, expressions.expression(), tokens.since(name));
  }

  private void endOfLine() {
    if (!tokens.peek().startsLine()) {
      throw tokens.expected("a new line after the statement");
    }
  }

  private Statement.Function function(boolean mayLackBody) {
    Token keyword = tokens.next();
    Header header = header(false);
    if (tokens.accept("=")) {
      Expr value = expressions.expression();
      List<Statement> body = List.of(new Statement.Expression(value, value.span()));
      return new Statement.Function(header, body, false, tokens.since(keyword));
    }
    Token open = tokens.peek();
    if (!open.is("{") && mayLackBody) {
      return new Statement.Function(header, List.of(), false, tokens.since(keyword));
    } else if (!open.is("{")) {
      throw tokens.expected("`=` or a block after the result type");
    }
    List<Statement> body = block();
    boolean generator = yields(body);
    if (generator) {
      requireNoExpression(body);
    } else {
      requireOneValue(body, tokens.since(open));
    }
    return new Statement.Function(header, body, generator, tokens.since(keyword));
  }

  private Header header(boolean builtIn) {
    Token first = tokens.peek();
    String name = builtIn ? tokens.dottedName() : tokens.next().text();
    Span span = tokens.since(first);
    List<Header.TypeParameter> typeParameters = types.parameters();
    List<Header.Parameter> parameters = new ArrayList<>();
    if (!(builtIn && tokens.at(":"))) {
      tokens.expect("(", "after a function's name");
      boolean namedOnly = false;
      while (!tokens.at(")")) {
        if (builtIn && tokens.accept("*")) {
          namedOnly = true;
        } else if (parameters.isEmpty() && tokens.at("self")) {
          parameters.add(self());
        } else {
          parameters.add(parameter(builtIn, namedOnly));
        }
        if (!tokens.accept(",")) {
          break;
        }
      }
      tokens.expect(")", "after parameters");
    }
    tokens.expect(":", "and a result type after the parameters");
    return new Header(name, typeParameters, parameters, types.type(), span);
  }

  private Header.Parameter self() {
    Span word = tokens.span(tokens.next());
    if (tokens.accept(":")) {
      throw tokens.refuse(
          "a function with a body takes its receiver at the module's pattern: write `self` untyped",
          types.type().span());
    }
    TypeExpr type = new TypeExpr.Named(Header.SELF_TYPE, List.of(), word);
    return new Header.Parameter("self", type, false, false, false, null, word);
  }

  private Header.Parameter parameter(boolean builtIn, boolean namedOnly) {
    Token name = tokens.name("a parameter");
    boolean optional = builtIn && tokens.accept("?");
    tokens.expect(":", "and a type after a parameter's name");
    boolean variadic = tokens.accept("...");
    TypeExpr type = types.type();
    if (variadic && !tokens.at(")")) {
      throw tokens.expected("`)` after a parameter that takes the rest");
    }
    Expr fallback = builtIn && tokens.accept("=") ? expressions.expression() : null;
    return new Header.Parameter(
        name.text(), type, variadic, optional, namedOnly, fallback, tokens.span(name));
  }

  private List<Statement> block() {
    tokens.expect("{", "before a block");
    List<Statement> statements = new ArrayList<>();
    while (!tokens.at("}") && !tokens.atEnd()) {
      statements.addAll(tokens.nested(() -> unpackOr(this::blockStatement)));
      if (!tokens.at("}")) {
        endOfLine();
      }
    }
    tokens.expect("}", "after a block");
    return statements;
  }

  private Statement blockStatement() {
    Token first = tokens.peek();
    if (AliasParser.isNext(tokens)) {
      throw tokens.refuse(
          "an alias is declared at the top level, as a `fn` is", tokens.span(first));
    }
    if (!atBinding() && tokens.accept("yield")) {
      return new Statement.Yield(expressions.expression(), tokens.since(first));
    }
    if (!atWord("for")) {
      return bindingOrExpression();
    }
    tokens.next();
    String name = tokens.next().text();
    tokens.expect("in", "after the loop's name");
    Expr source = expressions.expression();
    List<Statement> body = block();
    return new Statement.For(name, source, body, tokens.since(first));
  }

  private static boolean yields(List<Statement> block) {
    for (Statement statement : block) {
      if (statement instanceof Statement.Yield
          || (statement instanceof Statement.For loop && yields(loop.body()))) {
        return true;
      }
    }
    return false;
  }

  private void requireNoExpression(List<Statement> block) {
    for (Statement statement : block) {
      if (statement instanceof Statement.For loop) {
        requireNoExpression(loop.body());
      } else if (statement instanceof Statement.Expression) {
        throw tokens.refuse(
            "a block that yields holds no expression on a line of its own", statement.span());
      }
    }
  }

  private void requireOneValue(List<Statement> block, Span span) {
    for (Statement statement : block) {
      if (statement instanceof Statement.For) {
        int start = statement.span().start();
        throw tokens.refuse(
            "`for` belongs to an iterating block; a value block is bindings and a final expression",
            new Span(span.source(), start, start + "for".length()));
      }
    }
    int value = 0;
    while (value < block.size() && block.get(value) instanceof Statement.Binding) {
      value++;
    }
    if (value == block.size()) {
      throw tokens.refuse("a block ends in a value or yields; this one holds only bindings", span);
    }
    if (value < block.size() - 1) {
      throw tokens.refuse(
          "only the last line of a block is a value; bind this one to a name",
          block.get(value).span());
    }
  }
}

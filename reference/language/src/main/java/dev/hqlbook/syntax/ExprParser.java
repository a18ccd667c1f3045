package dev.hqlbook.syntax;

import static dev.hqlbook.syntax.Operator.ADD;
import static dev.hqlbook.syntax.Operator.AND;
import static dev.hqlbook.syntax.Operator.AT_LEAST;
import static dev.hqlbook.syntax.Operator.AT_MOST;
import static dev.hqlbook.syntax.Operator.DIVIDE;
import static dev.hqlbook.syntax.Operator.EQUAL;
import static dev.hqlbook.syntax.Operator.GREATER;
import static dev.hqlbook.syntax.Operator.LESS;
import static dev.hqlbook.syntax.Operator.MULTIPLY;
import static dev.hqlbook.syntax.Operator.NOT_EQUAL;
import static dev.hqlbook.syntax.Operator.OR;
import static dev.hqlbook.syntax.Operator.REMAINDER;
import static dev.hqlbook.syntax.Operator.SUBTRACT;
import static dev.hqlbook.syntax.RuleDeclaration.asCondition;

import dev.hqlbook.diagnostic.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Parses expressions by recursive descent, with one method for each grammar rule, from the lowest
 * precedence to the highest. See {@code book/language/grammar.md}.
 */
final class ExprParser {
  private static final Operator[] COMPARISONS = {
    EQUAL, NOT_EQUAL, LESS, AT_MOST, GREATER, AT_LEAST
  };

  private final Tokens tokens;
  private final TypeParser types;
  private final LiteralParser literals;

  /** Inside brackets a line break ends nothing. */
  private boolean bracketed;

  /** In the guard of an arm, and in a rule, {@code name =>} starts no lambda. */
  private boolean inGuard;

  /** The names so far in the condition of a contract's rule; null outside one. */
  private @Nullable List<Expr.Name> mentions;

  /** How many dots have stood for the element so far. */
  private int elements;

  ExprParser(Tokens tokens, TypeParser types) {
    this.tokens = tokens;
    this.types = types;
    this.literals = new LiteralParser(tokens, types);
  }

  Expr expression() {
    return tokens.nested(this::given);
  }

  /** The condition of a contract's rule. Each name in it is added to {@code names}. */
  Expr condition(List<Expr.Name> names) {
    mentions = names;
    Expr condition = asCondition(implication());
    inGuard = false;
    mentions = null;
    return condition;
  }

  /** {@code a => b}, which groups right. */
  private Expr implication() {
    inGuard = true;
    Expr premise = expression();
    if (!tokens.accept("=>")) {
      return premise;
    }
    return binary(Operator.IMPLIES, premise, tokens.nested(this::implication));
  }

  /** A name in a rule, where a {@code ?} may follow it. */
  private Expr mention(Token name, List<Expr.Name> names) {
    String text = tokens.accept("?") ? RuleDeclaration.content(name.text()) : name.text();
    names.add(new Expr.Name(text, List.of(), tokens.since(name)));
    return names.get(names.size() - 1);
  }

  private Expr given() {
    Expr value = pipe();
    if (!tokens.accept("given")) {
      return value;
    }
    Expr condition = pipe();
    Expr otherwise = tokens.accept("otherwise") ? expression() : null;
    Expr last = otherwise == null ? condition : otherwise;
    return new Expr.Given(value, condition, otherwise, value.span().to(last.span()));
  }

  /** An expression, or steps that open with a fork or a tee of the alias's input. */
  Expr aliasBody() {
    return atFork() || atTee() ? openSteps() : expression();
  }

  /** Steps with no input written before them. A {@link Expr.Hole} stands for it. */
  Expr openSteps() {
    return steps(step(new Expr.Hole(tokens.span(tokens.peek()))));
  }

  private Expr pipe() {
    return steps(or());
  }

  private Expr steps(Expr input) {
    Expr value = input;
    while (tokens.accept("|")) {
      value = step(value);
    }
    return value;
  }

  /** What follows a {@code |}. */
  private Expr step(Expr input) {
    if (atFork()) {
      tokens.next();
      tokens.next();
      List<Expr.Branch> branches = tokens.nested(() -> inBrackets(this::forkBranches));
      return new Expr.Fork(input, branches, tokens.since(input.span()));
    }
    if (!atTee()) {
      Expr step = or();
      return new Expr.Pipe(input, step, input.span().to(step.span()));
    }
    Token bar = tokens.previous();
    tokens.next();
    String name = tokens.next().text();
    tokens.next();
    List<Expr> branch = tokens.nested(() -> branch(bar));
    return new Expr.Tee(input, name, branch, tokens.since(input.span()));
  }

  /**
   * Parses a tee's branch: one step or, after a line break, every step indented past {@code bar}.
   */
  private List<Expr> branch(Token bar) {
    boolean indented = tokens.peek().startsLine();
    int column = indented ? tokens.span(bar).column() : 0;
    List<Expr> steps = new ArrayList<>();
    if (indented) {
      acceptBranchBar(column);
    }
    do {
      steps.add(step(new Expr.Hole(tokens.span(tokens.peek()))));
    } while (indented && acceptBranchBar(column));
    return steps;
  }

  private boolean acceptBranchBar(int column) {
    Token bar = tokens.peek();
    return bar.is("|")
        && (!bar.startsLine() || tokens.span(bar).column() > column)
        && tokens.accept("|");
  }

  private boolean atTee() {
    return tokens.at("tee") && tokens.atName(1) && tokens.peek(2).is("=");
  }

  /** Tells a fork from a function named {@code fork} before a loop's block or a match's arms. */
  private boolean atFork() {
    return tokens.at("fork")
        && tokens.peek(1).is("{")
        && (tokens.peek(2).kind() == Token.Kind.END
            || (tokens.atName(2) && tokens.peek(3).is("=")));
  }

  private List<Expr.Branch> forkBranches() {
    List<Expr.Branch> branches = new ArrayList<>();
    Set<String> names = new HashSet<>();
    do {
      Token name = tokens.name("a branch's name");
      if (!names.add(name.text())) {
        throw tokens.refuse(
            "this fork has two branches named `" + name.text() + "`", tokens.span(name));
      }
      tokens.expect("=", "after a branch's name");
      List<Expr> steps = new ArrayList<>();
      do {
        steps.add(step(new Expr.Hole(tokens.span(tokens.peek()))));
      } while (tokens.accept("|"));
      branches.add(new Expr.Branch(name.text(), steps));
    } while ((tokens.accept(",") || tokens.peek().startsLine()) && !tokens.at("}"));
    tokens.expect("}", "after the branches of a fork");
    return branches;
  }

  private Expr or() {
    Expr left = and();
    while (operator(OR) != null) {
      left = binary(OR, left, and());
    }
    return left;
  }

  private Expr and() {
    Expr left = not();
    while (operator(AND) != null) {
      left = binary(AND, left, not());
    }
    return left;
  }

  private Expr not() {
    Token first = tokens.peek();
    if (!tokens.accept("not")) {
      return comparison();
    }
    Expr operand = tokens.nested(this::not);
    return new Expr.Not(asCondition(operand), tokens.span(first).to(operand.span()));
  }

  private Expr comparison() {
    Expr left = sum();
    Operator operator = operator(COMPARISONS);
    if (operator == null) {
      return left;
    }
    Expr comparison = binary(operator, left, sum());
    if (operator(COMPARISONS) != null) {
      throw tokens.refuse(
          "comparisons do not chain: combine them with `and`", tokens.span(tokens.previous()));
    }
    return comparison;
  }

  private Expr sum() {
    Expr left = product();
    for (Operator sign = sign(); sign != null; sign = sign()) {
      left = binary(sign, left, product());
    }
    return left;
  }

  /** Accepts a plus or minus. A line that begins with a negative number starts a new statement. */
  private @Nullable Operator sign() {
    return startsStatement() && literals.atNegativeNumber() ? null : operator(ADD, SUBTRACT);
  }

  private Expr product() {
    Expr left = postfix();
    Operator operator;
    while ((operator = operator(MULTIPLY, DIVIDE, REMAINDER)) != null) {
      left = binary(operator, left, postfix());
    }
    return left;
  }

  private Expr postfix() {
    Expr value = atom();
    while (true) {
      Expr receiver = value;
      if (tokens.accept(".")) {
        if (!atKey()) {
          throw tokens.expected("a name after `.`");
        }
        Token name = tokens.next();
        value = new Expr.Field(value, name.text(), tokens.span(name), tokens.since(value.span()));
      } else if (!startsStatement() && tokens.accept("(")) {
        List<Expr.Argument> arguments = items(")", "arguments", this::argument);
        value = new Expr.Call(value, arguments, tokens.since(value.span()));
      } else if (tokens.touches(0) && tokens.accept("[")) {
        value = inBrackets(() -> indexOrSlice(receiver));
      } else {
        return value;
      }
    }
  }

  private Expr.Argument argument() {
    String name = null;
    if (atKey() && tokens.peek(1).is("=")) {
      name = tokens.next().text();
      tokens.next();
    }
    boolean alone = tokens.peek(1).is(",") || tokens.peek(1).is(")");
    Operator operator = alone ? operator(ADD, MULTIPLY) : null;
    if (operator != null) {
      return new Expr.Argument(
          name, new Expr.OperatorName(operator, tokens.span(tokens.previous())));
    }
    int before = elements;
    Expr value = expression();
    // What is a function already has no use for an element, and leaves its dots to the call around.
    boolean isFunction =
        value instanceof Expr.Lambda || (value instanceof Expr.Call call && call.holes() > 0);
    return new Expr.Argument(
        name, elements == before || isFunction ? value : new Expr.Dotted(value));
  }

  private Expr indexOrSlice(Expr receiver) {
    Expr from = tokens.at(":") ? null : expression();
    if (from != null && !tokens.at(":")) {
      tokens.expect("]", "after an index");
      return new Expr.Index(receiver, from, tokens.since(receiver.span()));
    }
    tokens.next();
    Expr to = tokens.at("]") ? null : expression();
    tokens.expect("]", "after a slice");
    return new Expr.Slice(receiver, from, to, tokens.since(receiver.span()));
  }

  private Expr atom() {
    Token first = tokens.peek();
    Expr literal = literals.literal();
    if (literal != null) {
      return literal;
    } else if (!inGuard && atLambda()) {
      return lambda();
    } else if (tokens.atName(0)) {
      tokens.next();
      List<TypeExpr> arguments = atTypeArguments(first) ? types.arguments() : List.of();
      return mentions != null && arguments.isEmpty()
          ? mention(first, mentions)
          : new Expr.Name(first.text(), arguments, tokens.since(first));
    } else if (tokens.accept("(")) {
      Expr inner = inBrackets(mentions != null && inGuard ? this::implication : this::expression);
      tokens.expect(")", "after an expression");
      return inner;
    } else if (tokens.accept("[")) {
      List<Expr> elements = items("]", "collection elements", this::expression);
      return new Expr.ListLiteral(elements, tokens.since(first));
    } else if (tokens.accept("{")) {
      return setOrRecord(first);
    } else if (tokens.accept("match")) {
      return match(first);
    } else if (first.is(".")
        && !(tokens.touches(1) && tokens.peek(1).kind() == Token.Kind.NUMBER)) {
      return element(tokens.next());
    }
    throw tokens.expected("an expression");
  }

  /** {@code .name}, or a lone dot if no name touches it. */
  private Expr element(Token dot) {
    elements++;
    Expr element = new Expr.Element(tokens.span(dot));
    if (!tokens.touches(0) || !atKey()) {
      return element;
    }
    Token name = tokens.next();
    return new Expr.Field(element, name.text(), tokens.span(name), tokens.since(dot));
  }

  /** Tells {@code List<Int>} from {@code N < 3}: only types stand before the closing bracket. */
  private boolean atTypeArguments(Token name) {
    if (!Character.isUpperCase(name.text().codePointAt(0)) || !tokens.at("<")) {
      return false;
    }
    int depth = 0;
    for (int ahead = 0; ; ahead++) {
      Token token = tokens.peek(ahead);
      depth += token.is("<") ? 1 : token.is(">") ? -1 : 0;
      boolean inType =
          tokens.atName(ahead)
              ? Character.isUpperCase(token.text().codePointAt(0))
              : token.kind() == Token.Kind.SYMBOL && "<>,()->".contains(token.text());
      if (!inType || depth == 0) {
        return inType;
      }
    }
  }

  private Expr setOrRecord(Token open) {
    if (tokens.accept(":")) {
      tokens.expect("}", "after `{:`");
      return new Expr.DataLiteral(List.of(), tokens.since(open));
    }
    if (atKey() && tokens.peek(1).is(":")) {
      return new Expr.DataLiteral(items("}", "record fields", this::entry), tokens.since(open));
    }
    List<Expr> elements = items("}", "collection elements", this::expression);
    return new Expr.SetLiteral(elements, tokens.since(open));
  }

  /** Whether a record key comes next. Reserved words are allowed, since data can have any key. */
  private boolean atKey() {
    Token.Kind kind = tokens.peek().kind();
    return kind == Token.Kind.NAME || kind == Token.Kind.STRING || kind == Token.Kind.KEYWORD;
  }

  private Expr.Entry entry() {
    if (!atKey()) {
      throw tokens.expected("a key");
    }
    Token key = tokens.next();
    tokens.expect(":", "after a key");
    return new Expr.Entry(key.text(), tokens.span(key), expression());
  }

  private boolean atLambda() {
    if (!tokens.at("(")) {
      return tokens.atName(0) && tokens.peek(1).is("=>");
    }
    Token after = tokens.peek(2);
    return tokens.atName(1)
        ? after.is(",") || after.is(":") || (after.is(")") && tokens.peek(3).is("=>"))
        : tokens.peek(1).is(")") && after.is("=>");
  }

  private Expr lambda() {
    Token first = tokens.peek();
    List<Expr.LambdaParameter> parameters =
        tokens.accept("(")
            ? tokens.separated(")", "parameters", this::lambdaParameter)
            : List.of(lambdaParameter());
    tokens.expect("=>", "after a lambda's parameters");
    Expr body = expression();
    return new Expr.Lambda(parameters, body, tokens.span(first).to(body.span()));
  }

  Expr.LambdaParameter lambdaParameter() {
    Token name = tokens.name("a parameter");
    TypeExpr type = tokens.accept(":") ? types.type() : null;
    return new Expr.LambdaParameter(name.text(), type, tokens.span(name));
  }

  private Expr match(Token keyword) {
    Expr subject = tokens.nested(this::pipe);
    tokens.expect("{", "before the arms of a match");
    if (tokens.at("}")) {
      throw tokens.expected("a pattern");
    }
    return new Expr.Match(subject, items("}", "match arms", this::arm), tokens.since(keyword));
  }

  private Expr.Arm arm() {
    Pattern pattern = literals.pattern();
    inGuard = true;
    Expr guard = tokens.accept("given") ? tokens.nested(this::pipe) : null;
    inGuard = false;
    tokens.expect("=>", "after a pattern");
    return new Expr.Arm(pattern, guard, expression());
  }

  private <T> List<T> items(String close, String what, Supplier<T> item) {
    return inBrackets(() -> tokens.separated(close, what, item));
  }

  private <T> T inBrackets(Supplier<T> rule) {
    boolean wasBracketed = bracketed;
    boolean wasInGuard = inGuard;
    bracketed = true;
    inGuard = false;
    T result = rule.get();
    bracketed = wasBracketed;
    inGuard = wasInGuard;
    return result;
  }

  private boolean startsStatement() {
    return !bracketed && tokens.peek().startsLine();
  }

  /** Accepts one of these operators, whether it ends a line or starts the next. */
  private @Nullable Operator operator(Operator... candidates) {
    for (Operator candidate : candidates) {
      if (tokens.accept(candidate.symbol())) {
        return candidate;
      }
    }
    return null;
  }

  private static Expr binary(Operator operator, Expr left, Expr right) {
    Span span = left.span().to(right.span());
    return operator == AND || operator == OR || operator == Operator.IMPLIES
        ? new Expr.Binary(operator, asCondition(left), asCondition(right), span)
        : new Expr.Binary(operator, left, right, span);
  }
}

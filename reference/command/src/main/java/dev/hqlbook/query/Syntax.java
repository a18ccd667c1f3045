package dev.hqlbook.query;

import dev.hqlbook.diagnostic.Source;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.syntax.Pattern;
import dev.hqlbook.syntax.TypeExpr;
import dev.hqlbook.value.Printer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Makes the parts of a program that nobody typed, as nodes of the syntax tree. A file's name is a
 * literal's value there, and never passes through the parser.
 */
final class Syntax {
  static final Span IMPLIED = new Span(Source.IMPLIED, 0, 0);

  private Syntax() {}

  static Expr.Name name(String name) {
    return new Expr.Name(name, List.of(), IMPLIED);
  }

  static Expr string(String value) {
    return new Expr.StringLiteral(value, IMPLIED);
  }

  static Expr list(List<Expr> elements) {
    return new Expr.ListLiteral(elements, IMPLIED);
  }

  static Expr.Call call(String name, Expr... values) {
    List<Expr.Argument> arguments = new ArrayList<>();
    for (Expr value : values) {
      arguments.add(new Expr.Argument(null, value));
    }
    return new Expr.Call(name(name), arguments, IMPLIED);
  }

  /** The call with a named argument, unless the text is null. */
  static Expr.Call with(Expr.Call call, String name, @Nullable String text) {
    return text == null ? call : with(call, new Expr.Argument(name, string(text)));
  }

  static Expr.Call with(Expr.Call call, String name, boolean flag) {
    return with(call, new Expr.Argument(name, new Expr.BoolLiteral(flag, IMPLIED)));
  }

  private static Expr.Call with(Expr.Call call, Expr.Argument argument) {
    List<Expr.Argument> arguments = new ArrayList<>(call.arguments());
    arguments.add(argument);
    return new Expr.Call(call.callee(), arguments, IMPLIED);
  }

  static Expr pipe(Expr input, Expr step) {
    return new Expr.Pipe(input, step, IMPLIED);
  }

  /** {@code name => match name {…}}. */
  static Expr matching(Expr.Name name, Expr.Arm... arms) {
    return new Expr.Lambda(
        List.of(new Expr.LambdaParameter(name.name(), null, IMPLIED)),
        new Expr.Match(name, List.of(arms), IMPLIED),
        IMPLIED);
  }

  static Expr.Arm typeArm(String type, Expr body) {
    TypeExpr.Named named = new TypeExpr.Named(type, List.of(), IMPLIED);
    return new Expr.Arm(new Pattern.Typed(named, "_", IMPLIED), null, body);
  }

  static Expr.Arm noneArm(Expr body) {
    return new Expr.Arm(new Pattern.None(IMPLIED), null, body);
  }

  static Expr.Arm lastArm(Expr body) {
    return new Expr.Arm(new Pattern.Anything("_", IMPLIED), null, body);
  }

  /** Steps with an input in the place of the hole that they start from. */
  static Expr fed(Expr steps, Expr input) {
    if (steps instanceof Expr.Pipe pipe) {
      return new Expr.Pipe(fed(pipe.input(), input), pipe.step(), pipe.span());
    } else if (steps instanceof Expr.Tee tee) {
      return new Expr.Tee(fed(tee.input(), input), tee.name(), tee.branch(), tee.span());
    } else if (steps instanceof Expr.Fork fork) {
      return new Expr.Fork(fed(fork.input(), input), fork.branches(), fork.span());
    }
    return input;
  }

  /** The text of a node that was made here, or typed. */
  static String text(Expr expr) {
    if (!expr.span().equals(IMPLIED)) {
      return expr.span().text();
    } else if (expr instanceof Expr.Pipe pipe) {
      return text(pipe.input()) + " | " + text(pipe.step());
    } else if (expr instanceof Expr.Call call) {
      return call.arguments().stream()
          .map(one -> (one.name() == null ? "" : one.name() + " = ") + text(one.value()))
          .collect(Collectors.joining(", ", text(call.callee()) + "(", ")"));
    } else if (expr instanceof Expr.ListLiteral list) {
      return list.elements().stream().map(Syntax::text).collect(Collectors.joining(", ", "[", "]"));
    } else if (expr instanceof Expr.StringLiteral string) {
      return Printer.quoted(string.value());
    } else if (expr instanceof Expr.Lambda lambda && lambda.body() instanceof Expr.Match match) {
      String start = "(%1$s => match %1$s {\n  ".formatted(text(match.subject()));
      return match.arms().stream()
          .map(Syntax::text)
          .collect(Collectors.joining(",\n  ", start, "\n})"));
    }
    return expr instanceof Expr.BoolLiteral flag ? "" + flag.value() : ((Expr.Name) expr).name();
  }

  private static String text(Expr.Arm arm) {
    String other = arm.pattern() instanceof Pattern.None ? "none" : "_";
    String test = arm.pattern() instanceof Pattern.Typed typed ? typed.type().name() + " _" : other;
    return test + " => " + text(arm.body());
  }
}

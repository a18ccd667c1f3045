package dev.hqlbook.check;

import static dev.hqlbook.types.TypeErrors.mismatch;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.syntax.Pattern;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedPattern;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.BoolValue;
import java.util.ArrayList;
import java.util.List;

/**
 * Checks a {@code match}: its patterns, the common type of its arms, and exhaustiveness. See {@code
 * book/language/match.md}.
 */
final class Matches {
  private final Context context;

  Matches(Context context) {
    this.context = context;
  }

  Typed match(Expr.Match match, Type expected) {
    Typed subject = context.expressions.check(match.subject(), Types.ANY);
    List<Typed.Arm> arms = new ArrayList<>();
    List<TypedPattern> unguarded = new ArrayList<>();
    for (Expr.Arm written : match.arms()) {
      arms.add(context.within(context.scope.block(), () -> arm(written, subject.type(), expected)));
    }
    List<Typed> bodies =
        context.coercer.alike(arms.stream().map(Typed.Arm::body).toList(), match.span());
    Type type = Types.NEVER;
    for (int i = 0; i < arms.size(); i++) {
      Typed.Arm arm = arms.get(i);
      String refusal = "match arms give %s and %s, which have no common type";
      Span span = match.arms().get(i).body().span();
      type = Literals.common(type, bodies.get(i).type(), expected, refusal, span);
      arms.set(i, new Typed.Arm(arm.test(), arm.guard(), bodies.get(i)));
      if (arm.guard() == null) {
        unguarded.add(arm.test());
      }
    }
    if (!covers(unguarded, subject.type())) {
      throw new Failure(
          Kind.NON_EXHAUSTIVE_MATCH,
          "this match does not cover every " + subject.type() + ": " + advice(subject.type()),
          match.span());
    }
    return new Typed.Match(subject, arms, type);
  }

  private Typed.Arm arm(Expr.Arm arm, Type subject, Type expected) {
    TypedPattern test = pattern(arm.pattern(), subject);
    Typed guard = arm.guard() == null ? null : new Operators(context).condition(arm.guard());
    return new Typed.Arm(test, guard, context.expressions.check(arm.body(), expected));
  }

  private TypedPattern pattern(Pattern pattern, Type subject) {
    return switch (pattern.kind()) {
      case ANYTHING ->
          new TypedPattern.Bind(
              context.scope.declare(((Pattern.Anything) pattern).name(), subject));
      case LITERAL -> literal((Pattern.Literal) pattern, subject);
      case NONE -> none(pattern, subject);
      case WRAPPED -> wrapped((Pattern.Wrapped) pattern, subject);
      case TYPED -> narrowed((Pattern.Typed) pattern, subject);
    };
  }

  private TypedPattern literal(Pattern.Literal pattern, Type subject) {
    Typed.Constant constant =
        (Typed.Constant) context.expressions.check(pattern.value(), Types.ANY);
    Operators.equality(subject, constant.type(), pattern.span());
    return new TypedPattern.Equals(constant.value());
  }

  private static TypedPattern none(Pattern pattern, Type subject) {
    if (!Types.upperBound(subject).equals(Types.DATA)) {
      inside(subject, Types.OPTION, 0, pattern);
    }
    return new TypedPattern.Absent();
  }

  private TypedPattern wrapped(Pattern.Wrapped pattern, Type subject) {
    if (pattern.wrapper().equals("some")) {
      Type content = inside(subject, Types.OPTION, 0, pattern);
      TypedPattern inner = pattern(pattern.inner(), content);
      if (inner instanceof TypedPattern.Absent && Types.upperBound(content).equals(Types.DATA)) {
        throw mismatch("this pattern never fits, since a null fits `none`", pattern.span())
            .with(Note.HELP, "tell a null from a missing key with `has(key)`");
      }
      return new TypedPattern.Present(inner);
    }
    boolean ok = pattern.wrapper().equals("ok");
    Type content = inside(subject, Types.RESULT, ok ? 0 : 1, pattern);
    return new TypedPattern.Outcome(ok, pattern(pattern.inner(), content));
  }

  private TypedPattern narrowed(Pattern.Typed pattern, Type subject) {
    TypeTests.Narrowing narrowing = new TypeTests(context).check(subject, pattern.type());
    return new TypedPattern.Narrow(
        narrowing.test(), context.scope.declare(pattern.name(), narrowing.type()));
  }

  private static Type inside(Type subject, TypeDef wrapper, int argument, Pattern pattern) {
    Type.Named seen = Types.asSupertype(subject, wrapper);
    if (seen == null && !subject.equals(Types.NEVER)) {
      String article = wrapper.equals(Types.OPTION) ? "an " : "a ";
      throw mismatch(
          "this pattern needs " + article + wrapper + ", not " + subject, pattern.span());
    }
    return seen == null ? Types.NEVER : seen.argument(argument);
  }

  private static boolean covers(List<TypedPattern> tests, Type type) {
    if (tests.isEmpty()) {
      return false;
    }
    if (type.equals(Types.NEVER) || tests.stream().anyMatch(test -> takesAll(test, type))) {
      return true;
    }
    Type.Named option = Types.asSupertype(type, Types.OPTION);
    if (option != null) {
      return tests.contains(new TypedPattern.Absent())
          && covers(contents(tests), option.argument(0));
    }
    Type.Named result = Types.asSupertype(type, Types.RESULT);
    if (result != null) {
      return covers(outcomes(tests, true), result.argument(0))
          && covers(outcomes(tests, false), result.argument(1));
    }
    if (type.isSubtypeOf(Types.BOOL)) {
      return tests.contains(new TypedPattern.Equals(BoolValue.TRUE))
          && tests.contains(new TypedPattern.Equals(BoolValue.FALSE));
    }
    if (!(Types.upperBound(type) instanceof Type.Named union) || union.def().members().isEmpty()) {
      return false;
    }
    List<Type> members = union.def().members().stream().map(union::specialize).toList();
    if (!members.stream().allMatch(member -> covers(tests, member))) {
      return false;
    }
    if (union.def().trait() != null) {
      TypeDef covered = new TypeDef(union.def().name(), TypeDef.Form.UNION, List.of());
      union.def().assumeOfMembers(covered.withMembers(members).of());
    }
    return true;
  }

  private static boolean takesAll(TypedPattern test, Type type) {
    return test instanceof TypedPattern.Bind
        || (test instanceof TypedPattern.Narrow narrow
            && type.isSubtypeOf(narrow.variable().type()));
  }

  /** What the tests ask of an Option's content. A literal and a type see through the Option. */
  private static List<TypedPattern> contents(List<TypedPattern> tests) {
    List<TypedPattern> inner = new ArrayList<>();
    for (TypedPattern test : tests) {
      if (!(test instanceof TypedPattern.Absent)) {
        inner.add(test instanceof TypedPattern.Present present ? present.content() : test);
      }
    }
    return inner;
  }

  private static List<TypedPattern> outcomes(List<TypedPattern> tests, boolean ok) {
    List<TypedPattern> inner = new ArrayList<>();
    for (TypedPattern test : tests) {
      if (test instanceof TypedPattern.Outcome outcome && outcome.ok() == ok) {
        inner.add(outcome.content());
      }
    }
    return inner;
  }

  private static String advice(Type type) {
    if (isUnion(type)) {
      return "cover every member of the union with a type pattern, or add `_`";
    } else if (Types.asSupertype(type, Types.OPTION) != null) {
      return "cover `some(…)` and `none`, or add `_`";
    } else if (Types.asSupertype(type, Types.RESULT) != null) {
      return "cover `ok(…)` and `err(…)`, or add `_`";
    }
    return type.isSubtypeOf(Types.BOOL) ? "cover `true` and `false`, or add `_`" : "add `_`";
  }

  private static boolean isUnion(Type type) {
    return Types.upperBound(type) instanceof Type.Named named
        && named.def().form() == TypeDef.Form.UNION;
  }
}

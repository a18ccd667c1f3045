package dev.hqlbook.tree;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Operator;
import dev.hqlbook.types.Impl;
import dev.hqlbook.types.Trait;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An expression in the typed tree. All its names and types are resolved. */
public sealed interface Typed {
  /** One constant for each record. Switch on it with no default, so that none is missed. */
  enum Kind {
    CONSTANT,
    OMITTED,
    READ,
    COLLECT,
    DATA_OF,
    CONSTRUCT,
    RULES,
    WRAP,
    FUNCTION,
    BINARY,
    CHOICE,
    MATCH,
    KEY,
    FIELD,
    APPLY,
    METHOD,
    IMPLEMENTATION,
    BUILTIN_CALL,
    LET,
    FORK,
    TEE
  }

  Kind kind();

  Type type();

  /** The expressions directly inside it, in the order in which they are evaluated. */
  List<Typed> children();

  /** An expression with none inside it. */
  sealed interface Leaf extends Typed {
    @Override
    default List<Typed> children() {
      return List.of();
    }
  }

  record Constant(Value value, Type type) implements Leaf {
    @Override
    public Kind kind() {
      return Kind.CONSTANT;
    }
  }

  /** An optional argument that a call leaves out. */
  record Omitted() implements Leaf {
    @Override
    public Kind kind() {
      return Kind.OMITTED;
    }

    @Override
    public Type type() {
      return Types.NEVER;
    }
  }

  record Read(Variable variable, Span span) implements Leaf {
    @Override
    public Kind kind() {
      return Kind.READ;
    }

    @Override
    public Type type() {
      return variable.type();
    }
  }

  /** A list, or a set if the type says so. */
  record Collect(List<Typed> children, Type type) implements Typed {
    @Override
    public Kind kind() {
      return Kind.COLLECT;
    }
  }

  record DataOf(List<String> keys, List<Typed> children, Span span) implements Typed {
    @Override
    public Kind kind() {
      return Kind.DATA_OF;
    }

    @Override
    public Type type() {
      return Types.DATA;
    }
  }

  /** A declared record, from a value for each field. */
  record Construct(List<Typed> children, Type.Named type, Span span) implements Typed {
    @Override
    public Kind kind() {
      return Kind.CONSTRUCT;
    }
  }

  /** Gives the running program the rules that one contract writes. */
  record Rules(List<RuleBody> bodies) implements Typed {
    @Override
    public Kind kind() {
      return Kind.RULES;
    }

    @Override
    public Type type() {
      return Types.UNIT;
    }

    @Override
    public List<Typed> children() {
      return bodies.stream().<Typed>map(RuleBody::function).toList();
    }
  }

  /** {@code some(content)}. */
  record Wrap(Typed content) implements Typed {
    @Override
    public Kind kind() {
      return Kind.WRAP;
    }

    @Override
    public Type type() {
      return Types.option(content.type());
    }

    @Override
    public List<Typed> children() {
      return List.of(content);
    }
  }

  record Function(Routine routine, Type.Function type) implements Typed {
    @Override
    public Kind kind() {
      return Kind.FUNCTION;
    }

    @Override
    public List<Typed> children() {
      return TypedStatement.expressions(routine.body());
    }
  }

  /** With {@code readsTimes}, an operand beside a time is read as one, as in a short function. */
  record Binary(
      Operator operator, Typed left, Typed right, boolean readsTimes, Type type, Span span)
      implements Typed {
    @Override
    public Kind kind() {
      return Kind.BINARY;
    }

    @Override
    public List<Typed> children() {
      return List.of(left, right);
    }
  }

  /** {@code given}, and also {@code and}, {@code or} and {@code not}. */
  record Choice(Typed condition, Typed whenTrue, Typed whenFalse, Type type) implements Typed {
    @Override
    public Kind kind() {
      return Kind.CHOICE;
    }

    @Override
    public List<Typed> children() {
      return List.of(condition, whenTrue, whenFalse);
    }
  }

  record Match(Typed subject, List<Arm> arms, Type type) implements Typed {
    @Override
    public Kind kind() {
      return Kind.MATCH;
    }

    @Override
    public List<Typed> children() {
      List<Typed> all = new ArrayList<>(List.of(subject));
      for (Arm arm : arms) {
        if (arm.guard() != null) {
          all.add(arm.guard());
        }
        all.add(arm.body());
      }
      return all;
    }
  }

  record Arm(TypedPattern test, @Nullable Typed guard, Typed body) {}

  /** A key of Data. */
  record Key(Typed receiver, String key, Span span) implements Typed {
    @Override
    public Kind kind() {
      return Kind.KEY;
    }

    @Override
    public Type type() {
      return Types.option(Types.DATA);
    }

    @Override
    public List<Typed> children() {
      return List.of(receiver);
    }
  }

  /** A field of a declared record. */
  record Field(Typed receiver, String name, Lift lift, Type declared) implements Typed {
    @Override
    public Kind kind() {
      return Kind.FIELD;
    }

    @Override
    public Type type() {
      return lift.result(declared);
    }

    @Override
    public List<Typed> children() {
      return List.of(receiver);
    }
  }

  /** A call of a function value. The arguments go first, as a piped one is written first. */
  record Apply(Typed function, List<Typed> arguments, Type type, Span span) implements Typed {
    @Override
    public Kind kind() {
      return Kind.APPLY;
    }

    @Override
    public List<Typed> children() {
      List<Typed> all = new ArrayList<>(arguments);
      all.add(function);
      return all;
    }
  }

  /**
   * A function of a trait, as the function of an {@link Apply}.
   *
   * @param impl the impl to run, or null if the values of each call choose it
   */
  record Method(Trait trait, String name, @Nullable Impl impl, Type.Function type) implements Leaf {
    @Override
    public Kind kind() {
      return Kind.METHOD;
    }
  }

  /**
   * Defines the functions of an impl or, with no impl, the default bodies of the trait. Each of
   * those is a function that takes all the functions of the trait, and gives the body.
   */
  record Implementation(Trait trait, @Nullable Impl impl, Map<String, Typed> functions)
      implements Typed {
    @Override
    public Kind kind() {
      return Kind.IMPLEMENTATION;
    }

    @Override
    public Type type() {
      return Types.UNIT;
    }

    @Override
    public List<Typed> children() {
      return List.copyOf(functions.values());
    }
  }

  /** A call of a built-in, with an argument for each parameter. */
  record BuiltinCall(
      Builtin builtin, Call.Site site, List<Typed> children, Lift lift, boolean readsInput)
      implements Typed {
    @Override
    public Kind kind() {
      return Kind.BUILTIN_CALL;
    }

    @Override
    public Type type() {
      return lift.result(site.result());
    }
  }

  /** Binds a variable that the program did not write, and then evaluates {@code body}. */
  record Let(Variable variable, Typed value, Typed body) implements Typed {
    @Override
    public Kind kind() {
      return Kind.LET;
    }

    @Override
    public Type type() {
      return body.type();
    }

    @Override
    public List<Typed> children() {
      return List.of(value, body);
    }
  }

  /** A record of what each branch makes of the input, which the branches read as {@code hole}. */
  record Fork(Typed input, Variable hole, List<Branch> branches, Type.Named type) implements Typed {
    @Override
    public Kind kind() {
      return Kind.FORK;
    }

    @Override
    public List<Typed> children() {
      List<Typed> all = new ArrayList<>(List.of(input));
      branches.forEach(branch -> all.addAll(TypedStatement.expressions(branch.steps())));
      return all;
    }
  }

  /** One branch of a fork. Its effects are set once the checker has seen the file's impls. */
  final class Branch {
    private final List<TypedStatement.Bind> steps;
    private int pureSteps;

    public Branch(List<TypedStatement.Bind> steps) {
      this.steps = steps;
    }

    /** Each as a binding, which reads the variable before it. */
    public List<TypedStatement.Bind> steps() {
      return steps;
    }

    /** How many steps come before the first that has effects. */
    public int pureSteps() {
      return pureSteps;
    }

    public void setPureSteps(int count) {
      pureSteps = count;
    }

    public boolean hasEffects() {
      return pureSteps < steps.size();
    }

    public TypedStatement.Bind last() {
      return steps.get(steps.size() - 1);
    }
  }

  /** A name that a tee inside a branch binds, and its copy for the code outside the branch. */
  record Export(Variable inner, Variable outer) {}

  /**
   * Binds {@code name} to what the branch makes of the input, and gives the input.
   *
   * @param branch each step as a binding: it reads the variable before it, the first {@code hole}
   * @param nested the names that tees inside the branch bind
   */
  record Tee(
      Typed input,
      Variable hole,
      List<TypedStatement.Bind> branch,
      Variable name,
      List<Export> nested,
      Span span)
      implements Typed {
    @Override
    public Kind kind() {
      return Kind.TEE;
    }

    @Override
    public Type type() {
      return hole.type();
    }

    @Override
    public List<Typed> children() {
      List<Typed> all = new ArrayList<>(List.of(input));
      all.addAll(TypedStatement.expressions(branch));
      return all;
    }
  }
}

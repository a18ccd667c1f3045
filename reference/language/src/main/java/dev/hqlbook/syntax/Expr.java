package dev.hqlbook.syntax;

import dev.hqlbook.diagnostic.Span;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression in the syntax tree. Grouping parentheses have no node and are outside its span. */
public sealed interface Expr {
  /** One constant for each record. Switch on it with no default, so that none is missed. */
  enum Kind {
    INT_LITERAL,
    FLOAT_LITERAL,
    DECIMAL_LITERAL,
    STRING_LITERAL,
    BOOL_LITERAL,
    NAME,
    OPERATOR_NAME,
    LIST_LITERAL,
    SET_LITERAL,
    DATA_LITERAL,
    LAMBDA,
    BINARY,
    NOT,
    GIVEN,
    MATCH,
    FIELD,
    CALL,
    INDEX,
    SLICE,
    PIPE,
    TEE,
    FORK,
    UNPACKED,
    HOLE,
    ELEMENT,
    DOTTED
  }

  Kind kind();

  Span span();

  record IntLiteral(long value, Span span) implements Expr {
    @Override
    public Kind kind() {
      return Kind.INT_LITERAL;
    }
  }

  record FloatLiteral(double value, Span span) implements Expr {
    @Override
    public Kind kind() {
      return Kind.FLOAT_LITERAL;
    }
  }

  record DecimalLiteral(BigDecimal value, Span span) implements Expr {
    @Override
    public Kind kind() {
      return Kind.DECIMAL_LITERAL;
    }
  }

  record StringLiteral(String value, Span span) implements Expr {
    @Override
    public Kind kind() {
      return Kind.STRING_LITERAL;
    }
  }

  record BoolLiteral(boolean value, Span span) implements Expr {
    @Override
    public Kind kind() {
      return Kind.BOOL_LITERAL;
    }
  }

  /** {@code total}, or with type arguments {@code List<Int>}. */
  record Name(String name, List<TypeExpr> typeArguments, Span span) implements Expr {
    @Override
    public Kind kind() {
      return Kind.NAME;
    }
  }

  /** {@code +} or {@code *} passed as an argument. */
  record OperatorName(Operator operator, Span span) implements Expr {
    @Override
    public Kind kind() {
      return Kind.OPERATOR_NAME;
    }
  }

  record ListLiteral(List<Expr> elements, Span span) implements Expr {
    @Override
    public Kind kind() {
      return Kind.LIST_LITERAL;
    }
  }

  record SetLiteral(List<Expr> elements, Span span) implements Expr {
    @Override
    public Kind kind() {
      return Kind.SET_LITERAL;
    }
  }

  /** {@code {key: value}}, or with no entries {@code {:}}. */
  record DataLiteral(List<Entry> entries, Span span) implements Expr {
    @Override
    public Kind kind() {
      return Kind.DATA_LITERAL;
    }
  }

  record Lambda(List<LambdaParameter> parameters, Expr body, Span span) implements Expr {
    @Override
    public Kind kind() {
      return Kind.LAMBDA;
    }
  }

  record Binary(Operator operator, Expr left, Expr right, Span span) implements Expr {
    @Override
    public Kind kind() {
      return Kind.BINARY;
    }
  }

  record Not(Expr operand, Span span) implements Expr {
    @Override
    public Kind kind() {
      return Kind.NOT;
    }
  }

  record Given(Expr value, Expr condition, @Nullable Expr otherwise, Span span) implements Expr {
    @Override
    public Kind kind() {
      return Kind.GIVEN;
    }
  }

  record Match(Expr subject, List<Arm> arms, Span span) implements Expr {
    @Override
    public Kind kind() {
      return Kind.MATCH;
    }
  }

  /** {@code receiver.name}; as a callee, a receiver call. */
  record Field(Expr receiver, String name, Span nameSpan, Span span) implements Expr {
    @Override
    public Kind kind() {
      return Kind.FIELD;
    }
  }

  record Call(Expr callee, List<Argument> arguments, Span span) implements Expr {
    @Override
    public Kind kind() {
      return Kind.CALL;
    }

    /** How many of its arguments are {@code _}. */
    public int holes() {
      int count = 0;
      for (Argument argument : arguments) {
        count += argument.isHole() ? 1 : 0;
      }
      return count;
    }
  }

  record Index(Expr receiver, Expr position, Span span) implements Expr {
    @Override
    public Kind kind() {
      return Kind.INDEX;
    }
  }

  record Slice(Expr receiver, @Nullable Expr from, @Nullable Expr to, Span span) implements Expr {
    @Override
    public Kind kind() {
      return Kind.SLICE;
    }
  }

  record Pipe(Expr input, Expr step, Span span) implements Expr {
    @Override
    public Kind kind() {
      return Kind.PIPE;
    }
  }

  /** {@code input | tee name = branch}. Each step of the branch is a pipe from a {@link Hole}. */
  record Tee(Expr input, String name, List<Expr> branch, Span span) implements Expr {
    @Override
    public Kind kind() {
      return Kind.TEE;
    }
  }

  /** {@code input | fork { name = steps, … }}. */
  record Fork(Expr input, List<Branch> branches, Span span) implements Expr {
    @Override
    public Kind kind() {
      return Kind.FORK;
    }
  }

  /** One branch of a fork. Each step is a pipe from a {@link Hole}. */
  record Branch(String name, List<Expr> steps) {}

  /**
   * One field of a destructuring. The parser reads {@code { a, b } = r} as a binding of {@link
   * #RECORD} to r, and then a binding of each name to one of these.
   */
  record Unpacked(String field, Span record, Span span) implements Expr {
    /** The variable that holds the record. No program can write this name. */
    public static final String RECORD = "$record";

    @Override
    public Kind kind() {
      return Kind.UNPACKED;
    }
  }

  /** The value that reaches a step of a branch. */
  record Hole(Span span) implements Expr {
    @Override
    public Kind kind() {
      return Kind.HOLE;
    }
  }

  /** A dot where an operand is expected: alone, or as the receiver in {@code .name}. */
  record Element(Span span) implements Expr {
    @Override
    public Kind kind() {
      return Kind.ELEMENT;
    }
  }

  /**
   * An argument with an {@link Element} inside it. It is a function of the element if its parameter
   * takes a function, which only the checker knows, and otherwise just its body.
   */
  record Dotted(Expr body) implements Expr {
    @Override
    public Kind kind() {
      return Kind.DOTTED;
    }

    @Override
    public Span span() {
      return body.span();
    }
  }

  record Entry(String key, Span keySpan, Expr value) {}

  record LambdaParameter(String name, @Nullable TypeExpr type, Span span) {}

  record Arm(Pattern pattern, @Nullable Expr guard, Expr body) {}

  record Argument(@Nullable String name, Expr value) {
    public boolean isHole() {
      return value instanceof Name written && written.name().equals("_");
    }
  }
}

package dev.hqlbook.rule;

import static dev.hqlbook.rule.SqlTokens.unquoted;
import static dev.hqlbook.rule.SqlValues.holds;
import static dev.hqlbook.rule.SqlValues.isNull;

import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import net.sf.jsqlparser.expression.ArrayExpression;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.BooleanValue;
import net.sf.jsqlparser.expression.CaseExpression;
import net.sf.jsqlparser.expression.DoubleValue;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.NullValue;
import net.sf.jsqlparser.expression.RowGetExpression;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.StringValue;
import net.sf.jsqlparser.expression.WhenClause;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.schema.Column;

/**
 * Compiles JSqlParser's expressions to terms, and rejects those that rules do not support. See
 * {@code book/sink/sql.md}.
 */
final class Terms {
  private static final Set<String> SUMS = Set.of("+", "-", "|", "^");
  private static final Set<String> PRODUCTS = Set.of("*", "/", "%", "&");

  private final String stream;
  private final Set<String> keys = new HashSet<>();

  /** Those of the keys that are looked up in the record itself. */
  private final Set<String> fields = new HashSet<>();

  private final Map<String, Term> aliases = new HashMap<>();
  private final Map<String, Term> fallbacks = new HashMap<>();

  /** For a query whose fields may be qualified by {@code stream}. */
  Terms(String stream) {
    this.stream = stream;
  }

  /** Every key that the terms made so far name. */
  Set<String> keys() {
    return keys;
  }

  /** Lets later columns use this one by its alias, before a field. Gives the term to use for it. */
  Term defineAlias(String name, Term column) {
    // Aliases may build on each other, so computing one at each use could take exponential time.
    Term once = new Term.Remembered(column);
    Term term = column instanceof Term.Whole ? new Term.Whole(once) : once;
    aliases.put(name, term);
    return term;
  }

  /** Lets later terms name these columns if the record has no such field and no column reads it. */
  void beginCondition(Map<String, Term> columns) {
    aliases.clear();
    fallbacks.putAll(columns);
    fallbacks.keySet().removeAll(fields);
  }

  Term of(Expression e) {
    if (e instanceof Column column) {
      return column(column);
    } else if (e instanceof RowGetExpression get) {
      return member(of(get.getExpression()), unquoted(get.getColumnName()));
    } else if (e instanceof ArrayExpression array && array.getIndexExpression() != null) {
      return element(of(array.getObjExpression()), array.getIndexExpression());
    } else if (e instanceof ParenthesedExpressionList<?> list && list.size() == 1) {
      return of(list.get(0));
    } else if (e instanceof SignedExpression signed && signed.getSign() != '~') {
      return signed(signed);
    } else if (e instanceof NotExpression not) {
      return not(of(not.getExpression()));
    } else if (e instanceof Between between) {
      return between(between);
    } else if (e instanceof InExpression in) {
      return in(in);
    } else if (e instanceof LikeExpression like) {
      return test(like, (text, pattern) -> SqlValues.like(text, pattern) != like.isNot());
    } else if (e instanceof BinaryExpression binary) {
      return binary(binary);
    } else if (e instanceof CaseExpression choice) {
      return choice(choice);
    } else if (e instanceof Function call) {
      return call(call);
    }
    return constant(literal(e));
  }

  /** The keys that lead from the record to a column, without the stream's name. */
  List<String> path(Column column) {
    List<String> path = new ArrayList<>();
    if (column.getTable() != null) {
      // The library keeps the parts of a name last first.
      column.getTable().getNameParts().forEach(part -> path.add(0, unquoted(part)));
    }
    path.add(unquoted(column.getColumnName()));
    return path.size() > 1 && path.get(0).equals(stream) ? path.subList(1, path.size()) : path;
  }

  private static Value literal(Expression e) {
    if (e instanceof LongValue || e instanceof DoubleValue) {
      return number(e.toString());
    } else if (e instanceof StringValue string && string.getPrefix() == null) {
      return new dev.hqlbook.value.StringValue(string.getValue().replace("''", "'"));
    } else if (e instanceof BooleanValue bool) {
      return BoolValue.of(bool.getValue());
    } else if (e instanceof NullValue) {
      return Empty.NULL;
    }
    throw SqlTokens.unsupported("'" + e.toString().replace("`", "") + "'");
  }

  private static Value number(String digits) {
    Value number = IntValue.parse(digits);
    number = number != null ? number : DecimalValue.parse(digits);
    if (number == null) {
      throw SqlTokens.refusal("the number " + digits + " is out of range");
    }
    return number;
  }

  private static Term constant(Value value) {
    Term term = record -> value;
    return value instanceof IntValue ? new Term.Whole(term) : term;
  }

  private Term signed(SignedExpression signed) {
    Expression operand = signed.getExpression();
    if (operand instanceof LongValue || operand instanceof DoubleValue) {
      return constant(number(signed.getSign() + operand.toString()));
    }
    return calculation(String.valueOf(signed.getSign()), constant(new IntValue(0)), of(operand));
  }

  private Term column(Column column) {
    List<String> path = path(column);
    int written = column.getTable() == null ? 1 : column.getTable().getNameParts().size() + 1;
    Term alias = written > path.size() ? null : aliases.get(path.get(0));
    Term term = alias != null ? alias : field(path.get(0));
    for (String key : path.subList(1, path.size())) {
      term = member(term, key);
    }
    if (column.getArrayConstructor() == null) {
      return term;
    }
    List<? extends Expression> indexes = column.getArrayConstructor().getExpressions();
    if (indexes.size() != 1) {
      throw SqlTokens.refusal("square brackets take one index");
    }
    return element(term, indexes.get(0));
  }

  private Term field(String key) {
    keys.add(key);
    fields.add(key);
    Term otherwise = fallbacks.getOrDefault(key, constant(Empty.NULL));
    return record -> {
      Value value = record.get(key);
      return value != null ? value : otherwise.of(record);
    };
  }

  private Term member(Term owner, String key) {
    keys.add(key);
    return record -> SqlValues.member(owner.of(record), key);
  }

  private Term element(Term list, Expression position) {
    Term index = of(position);
    return record -> SqlValues.element(list.of(record), index.of(record));
  }

  private Term binary(BinaryExpression e) {
    String operator = e.getStringExpression();
    return switch (operator) {
      case "AND" -> connective(e, BoolValue.FALSE);
      case "OR" -> connective(e, BoolValue.TRUE);
      case "=" -> test(e, SqlValues::equal);
      case "!=", "<>" -> test(e, (a, b) -> !SqlValues.equal(a, b));
      case "<" -> test(e, (a, b) -> SqlValues.compare(a, b) < 0);
      case "<=" -> test(e, (a, b) -> SqlValues.compare(a, b) <= 0);
      case ">" -> test(e, (a, b) -> SqlValues.compare(a, b) > 0);
      case ">=" -> test(e, (a, b) -> SqlValues.compare(a, b) >= 0);
      default -> {
        if (!isArithmetic(e)) {
          throw SqlTokens.unsupported("the operator " + operator);
        }
        yield arithmetic(e);
      }
    };
  }

  /** AND or OR: either side being {@code decisive} settles it, even if the other is null. */
  private Term connective(BinaryExpression e, BoolValue decisive) {
    String name = e.getStringExpression();
    Term left = of(e.getLeftExpression());
    Term right = of(e.getRightExpression());
    return record -> {
      Value a = left.of(record);
      if (!isNull(a) && holds(name, a) == decisive.value()) {
        return a;
      }
      Value b = right.of(record);
      return isNull(b) || holds(name, b) == decisive.value() ? b : a;
    };
  }

  private static Term not(Term operand) {
    return record -> {
      Value value = operand.of(record);
      return isNull(value) ? value : BoolValue.of(!holds("NOT", value));
    };
  }

  private Term test(BinaryExpression e, BiPredicate<Value, Value> test) {
    return test(of(e.getLeftExpression()), of(e.getRightExpression()), test);
  }

  /** Any comparison with null is false. */
  private static Term test(Term left, Term right, BiPredicate<Value, Value> test) {
    return record -> {
      Value a = left.of(record);
      Value b = right.of(record);
      return BoolValue.of(!isNull(a) && !isNull(b) && test.test(a, b));
    };
  }

  private Term between(Between e) {
    Term tested = of(e.getLeftExpression());
    Term from = of(e.getBetweenExpressionStart());
    Term to = of(e.getBetweenExpressionEnd());
    return record -> {
      Value value = tested.of(record);
      Value low = from.of(record);
      Value high = to.of(record);
      if (isNull(value) || isNull(low) || isNull(high)) {
        return BoolValue.FALSE;
      }
      boolean inside = SqlValues.compare(value, low) >= 0 && SqlValues.compare(value, high) <= 0;
      return BoolValue.of(inside != e.isNot());
    };
  }

  private Term in(InExpression e) {
    Term choices =
        e.getRightExpression() instanceof ParenthesedExpressionList<?> list
            ? list(all(list))
            : of(e.getRightExpression());
    Term tested = of(e.getLeftExpression());
    return record -> {
      Value value = tested.of(record);
      Value among = choices.of(record);
      // Nothing is in a list that is missing.
      return BoolValue.of(
          isNull(among) ? e.isNot() : !isNull(value) && isAmong(value, among) != e.isNot());
    };
  }

  private static Term list(List<Term> items) {
    return record -> {
      List<Value> values = new ArrayList<>(items.size());
      for (Term item : items) {
        values.add(item.of(record));
      }
      return new ListValue(values);
    };
  }

  private static boolean isAmong(Value value, Value choices) {
    if (!(choices instanceof ListValue list)) {
      throw SqlValues.mismatch("IN", "a list", choices);
    }
    for (Value choice : list.items()) {
      if (!isNull(choice) && SqlValues.equal(value, choice)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Compiles a chain of operators, regrouping it because JSqlParser gives bit operators another
   * precedence.
   */
  private Term arithmetic(BinaryExpression chain) {
    List<Term> operands = new ArrayList<>();
    List<String> operators = new ArrayList<>();
    flatten(chain, operands, operators);
    for (Set<String> level : List.of(PRODUCTS, SUMS)) {
      int i = 0;
      while (i < operators.size()) {
        if (level.contains(operators.get(i))) {
          Term right = operands.remove(i + 1);
          operands.set(i, calculation(operators.remove(i), operands.get(i), right));
        } else {
          i++;
        }
      }
    }
    return operands.get(0);
  }

  private void flatten(Expression e, List<Term> operands, List<String> operators) {
    if (e instanceof BinaryExpression binary && isArithmetic(binary)) {
      flatten(binary.getLeftExpression(), operands, operators);
      operators.add(binary.getStringExpression());
      flatten(binary.getRightExpression(), operands, operators);
    } else {
      operands.add(of(e));
    }
  }

  private static boolean isArithmetic(BinaryExpression e) {
    return SUMS.contains(e.getStringExpression()) || PRODUCTS.contains(e.getStringExpression());
  }

  private static Term calculation(String operator, Term left, Term right) {
    boolean whole = left instanceof Term.Whole && right instanceof Term.Whole;
    Term term = record -> SqlValues.calculate(operator, left.of(record), right.of(record), whole);
    return whole ? new Term.Whole(term) : term;
  }

  private Term choice(CaseExpression e) {
    Term subject = e.getSwitchExpression() == null ? null : of(e.getSwitchExpression());
    Term rest = e.getElseExpression() == null ? constant(Empty.NULL) : of(e.getElseExpression());
    for (int i = e.getWhenClauses().size() - 1; i >= 0; i--) {
      WhenClause clause = e.getWhenClauses().get(i);
      Term when = of(clause.getWhenExpression());
      Term condition = subject == null ? when : test(subject, when, SqlValues::equal);
      Term then = of(clause.getThenExpression());
      Term otherwise = rest;
      rest = record -> (holds("WHEN", condition.of(record)) ? then : otherwise).of(record);
    }
    return rest;
  }

  private Term call(Function call) {
    String name = unquoted(call.getName());
    SqlFunctions.requireScalar(name);
    if (call.getAttribute() != null || call.getNamedParameters() != null) {
      throw SqlTokens.unsupported("'" + call.toString().replace("`", "") + "'");
    }
    List<? extends Expression> given =
        call.getParameters() == null ? List.of() : call.getParameters();
    if (!name.equalsIgnoreCase("cast")) {
      return SqlFunctions.call(name, all(given));
    }
    if (given.size() == 2 && given.get(1) instanceof StringValue type) {
      return SqlFunctions.cast(of(given.get(0)), type.getValue());
    }
    throw SqlTokens.refusal("cast takes a value and a type in quotes, as in cast(x, 'float')");
  }

  private List<Term> all(List<? extends Expression> expressions) {
    return expressions.stream().map(this::of).toList();
  }
}

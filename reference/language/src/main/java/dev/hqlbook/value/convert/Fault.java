package dev.hqlbook.value.convert;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.types.Contract;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.value.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * One reason why a value does not read as a type, or a broken warning. It is made where the fault
 * is found, and learns its place as the read unwinds. See {@code book/language/validate.md}.
 */
public final class Fault {
  /** What is wrong. */
  public enum Category {
    MISSING,
    TYPE,
    UNDECLARED,
    RULE
  }

  private final Category category;
  private final String text;
  private final Deque<String> path = new ArrayDeque<>(2);
  private @Nullable Type expected;
  private @Nullable Value actual;
  private Contract.@Nullable Rule rule;
  private @Nullable TypeDef record;
  private @Nullable String field;

  /** What a diagnostic adds to the message. */
  private String hint = "";

  private Fault(Category category, String text) {
    this.category = category;
    this.text = text;
  }

  static Fault missing(String reason, Type expected, String hint) {
    Fault fault = new Fault(Category.MISSING, reason);
    fault.expected = expected;
    fault.hint = hint;
    return fault;
  }

  static Fault mistyped(Value actual, Type expected) {
    Fault fault = new Fault(Category.TYPE, ScalarReader.isNot(actual, expected));
    fault.expected = expected;
    fault.actual = actual;
    return fault;
  }

  static Fault undeclared(TypeDef def, String key, @Nullable Value actual) {
    Fault fault = new Fault(Category.UNDECLARED, def + " declares no such field");
    fault.actual = actual;
    fault.inField(def, key);
    return fault;
  }

  static Fault broken(TypeDef def, Contract.Rule rule) {
    Fault fault = new Fault(Category.RULE, rule.text());
    fault.rule = rule;
    fault.record = def;
    if (rule.field() != null) {
      fault.inField(def, rule.field());
    }
    return fault;
  }

  /** Notes that it lies under this position of a list, or key of a map. */
  void under(String step) {
    path.addFirst(step);
  }

  /** Notes that it lies in this field. The innermost record is the one that it concerns. */
  void inField(TypeDef def, String name) {
    under(name);
    if (record == null) {
      record = def;
      field = name;
    }
  }

  public Category category() {
    return category;
  }

  /** The reason, or the rule as it is written. */
  public String text() {
    return text;
  }

  /** The keys and positions from the value that was read down to the fault. */
  public List<String> path() {
    return List.copyOf(path);
  }

  public @Nullable Type expected() {
    return expected;
  }

  public @Nullable Value actual() {
    return actual;
  }

  public Contract.@Nullable Rule rule() {
    return rule;
  }

  /** The innermost record that it concerns; null if the value is not even a map. */
  public @Nullable TypeDef record() {
    return record;
  }

  /** The field of {@link #record} that it lies in; null for a rule. */
  public @Nullable String field() {
    return field;
  }

  /** The fault as a sentence: {@code field `PATH`: REASON}. */
  public String message() {
    String reason = text;
    if (rule != null) {
      reason = "`" + text + (rule.named() ? "` (" + rule.identity() + ")" : "`") + " does not hold";
    }
    return path.isEmpty() ? reason : "field `" + String.join(".", path) + "`: " + reason;
  }

  /** The faults of one value as a diagnostic lists them. A hint is given only once. */
  public static String describe(List<Fault> faults) {
    StringJoiner all = new StringJoiner("; ");
    boolean hinted = false;
    for (Fault fault : faults) {
      all.add(fault.message() + (hinted ? "" : fault.hint));
      hinted |= !fault.hint.isEmpty();
    }
    return all.toString();
  }

  /** The failure for a value that a conversion or a constructor rejects. */
  public static Failure rejection(Type type, List<Fault> faults, Span span) {
    String message = "this does not read as " + type + ": " + describe(faults);
    Failure failure = new Failure(Kind.CONTRACT_VIOLATION, message, span);
    return withHelp(failure.with(Note.EXPECTED, type.toString()), faults);
  }

  /** Adds what to do about the first of the faults for which there is advice. */
  public static Failure withHelp(Failure failure, List<Fault> faults) {
    for (Fault fault : faults) {
      String help =
          fault.actual == null || fault.expected == null
              ? null
              : ScalarReader.help(fault.actual, fault.expected);
      if (help != null) {
        return failure.with(Note.HELP, help);
      }
    }
    return failure;
  }
}

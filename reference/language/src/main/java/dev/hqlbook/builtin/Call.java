package dev.hqlbook.builtin;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.types.Type;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.FunctionValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One call of a built-in as its body sees it. Arguments go by their parameter's position, with
 * defaults filled in and a variadic one as a list; the checker has proved their types.
 *
 * <p>A {@link Failure} without a place that leaves the body is placed at the call. One thrown
 * later, from a lazy result, must come from {@link #failure}.
 */
public final class Call {
  /**
   * What the checker knows of a call.
   *
   * @param argumentTypes by parameter; Never for one that is left out
   * @param argumentSpans by parameter; the call's own for one that is not written
   */
  public record Site(
      String name, Span span, List<Type> argumentTypes, List<Span> argumentSpans, Type result) {}

  private final Run run;
  private final Site site;
  private final @Nullable Value[] arguments;
  private long countedInput = -1;

  /** Takes over {@code arguments}, in which an optional one that is left out is null. */
  public Call(Run run, Site site, @Nullable Value[] arguments) {
    this.run = run;
    this.site = site;
    this.arguments = arguments;
  }

  public Run run() {
    return run;
  }

  public Site site() {
    return site;
  }

  /** Whether an optional argument is given. */
  public boolean has(int parameter) {
    return arguments[parameter] != null;
  }

  public Value value(int parameter) {
    return Objects.requireNonNull(arguments[parameter]);
  }

  public StringValue text(int parameter) {
    return (StringValue) value(parameter);
  }

  public String string(int parameter) {
    return text(parameter).value();
  }

  public long integer(int parameter) {
    return ((IntValue) value(parameter)).value();
  }

  public double real(int parameter) {
    return ((FloatValue) value(parameter)).value();
  }

  public BigDecimal decimal(int parameter) {
    return ((DecimalValue) value(parameter)).value();
  }

  public boolean bool(int parameter) {
    return ((BoolValue) value(parameter)).value();
  }

  public FunctionValue function(int parameter) {
    return (FunctionValue) value(parameter);
  }

  public Elements elements(int parameter) {
    return (Elements) value(parameter);
  }

  /** The size of a list that was pushed to the step without being held, or -1. */
  long countedInput() {
    return countedInput;
  }

  /** Gives that size, so that a failure's note can say how many elements there were. */
  public void setCountedInput(long size) {
    countedInput = size;
  }

  /** A failure placed at the call. */
  public Failure failure(Kind kind, String message) {
    return new Failure(kind, message, site.span());
  }

  /** A failure placed at an argument whose value will not do. */
  public Failure invalid(int parameter, String message) {
    return new Failure(Kind.INVALID_ARGUMENT, message, site.argumentSpans().get(parameter));
  }
}

package dev.hqlbook.eval;

import dev.hqlbook.builtin.Run;
import dev.hqlbook.builtin.RunOptions;
import dev.hqlbook.check.Checked;
import dev.hqlbook.check.Checker;
import dev.hqlbook.check.module.ModuleFinder;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Source;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.diagnostic.Stopped;
import dev.hqlbook.library.Catalog;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.syntax.Statement;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.Rules;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Checks and runs programs, one at a time. Each sees the bindings of those that ran to their end
 * before it, as in a REPL. Call it on a thread of {@link Guard}'s, which has the stack for it.
 */
public final class Interpreter {
  private final Checker checker;
  private final Shortcuts shortcuts;
  private Map<Variable, Value[]> globals = new HashMap<>();
  private final Map<Variable, Function<Rules, Value>> parameters = new LinkedHashMap<>();
  private @Nullable Machine machine;
  private @Nullable Span running;

  public Interpreter(ModuleFinder modules, Shortcuts shortcuts) {
    this.shortcuts = shortcuts;
    checker = new Checker(Catalog.STANDARD, modules);
  }

  public Checked check(Source source, RunOptions invocation) {
    return checker.check(source, invocation);
  }

  /** Checks a program that is not one text. Its supplier fails as the parser does. */
  public Checked check(Supplier<List<Statement>> program, RunOptions invocation) {
    return checker.check(program, List.of(), invocation);
  }

  /** Says how one of a program's parameters gets its value, once the program's rules can run. */
  public void bind(Variable parameter, Function<Rules, Value> value) {
    parameters.put(parameter, value);
  }

  /**
   * Runs the program that was checked last, hands its result to {@code present}, and then drains
   * the tees that nothing consumed.
   *
   * @throws Failure with its place, if the program or {@code present} fails
   * @throws Stopped if the host asks for that
   */
  public void run(Checked checked, Run run, Consumer<Value> present) {
    if (!checked.ok()) {
      throw new IllegalArgumentException("this program did not check");
    }
    // Functions from earlier programs hold the machine, and must see this run through it.
    Machine current = machine == null ? new Machine(run) : machine;
    machine = current;
    current.start(run.of(checked.usedKeys(), current));
    try {
      globals = execute(checked, current, present);
      checker.keep(checked);
    } catch (Failure failure) {
      throw placed(failure);
    } catch (StackOverflowError e) {
      throw placed(new Failure(Kind.LIMIT_EXCEEDED, "calls or values nest too deeply"));
    } catch (OutOfMemoryError e) {
      current.stop();
      throw placed(new Failure(Kind.LIMIT_EXCEEDED, "the program ran out of memory"));
    } finally {
      current.stop();
    }
  }

  /** The names that earlier programs have bound or declared. */
  public Set<String> names() {
    return checker.names();
  }

  /**
   * Runs the statements. Only this call refers to their values, so an out-of-memory error frees
   * them.
   */
  private Map<Variable, Value[]> execute(
      Checked checked, Machine current, Consumer<Value> present) {
    Map<Variable, Value[]> extended = new HashMap<>(globals);
    Compiler compiler = new Compiler(current, extended, shortcuts);
    Value[] frame = new Value[checked.program().slots().size()];
    Value result = Empty.UNIT;
    List<TypedStatement> steps = shortcuts.prepare(checked.program().body(), current.run());
    for (TypedStatement step : steps) {
      if (isDeclaration(step)) {
        running = step.span();
        compiler.statement(step).run(frame);
      }
    }
    for (Map.Entry<Variable, Function<Rules, Value>> parameter : parameters.entrySet()) {
      compiler.store(parameter.getKey()).accept(frame, parameter.getValue().apply(current));
    }
    for (TypedStatement step : steps) {
      running = step.span();
      result = isDeclaration(step) ? Empty.UNIT : compiler.statement(step).run(frame);
    }
    present.accept(result);
    current.drainTees();
    return extended;
  }

  /** Whether a statement only defines code. Those run first, since a type is known above itself. */
  private static boolean isDeclaration(TypedStatement step) {
    return step.value() instanceof Typed.Rules
        || step.value() instanceof Typed.Implementation
        || (step instanceof TypedStatement.Bind
            && step.value() instanceof Typed.Function function
            && function.routine().name() != null
            && function.routine().captures().isEmpty());
  }

  private Failure placed(Failure failure) {
    return running == null ? failure : failure.at(running);
  }
}

package dev.hqlbook;

import dev.hqlbook.Outcome.Ending;
import dev.hqlbook.builtin.Run;
import dev.hqlbook.check.Checked;
import dev.hqlbook.check.module.ModuleFinder;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Phase;
import dev.hqlbook.diagnostic.SourceDiagnostic;
import dev.hqlbook.diagnostic.Stopped;
import dev.hqlbook.eval.Interpreter;
import dev.hqlbook.host.Host;
import dev.hqlbook.io.Io;
import dev.hqlbook.plan.Planner;
import dev.hqlbook.session.Driver;
import dev.hqlbook.session.DriverOptions;
import dev.hqlbook.session.Secrets;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One run of a {@link Program}, from the caller's bindings to the outcome. */
final class Execution {
  /** An endless run keeps no more of the failures that it goes on past. */
  private static final int MOST_RECOVERED = 10_000;

  private final Checked checked;
  private final DriverOptions options;
  private final Host host;
  private final Interpreter interpreter = new Interpreter(ModuleFinder.NONE, new Planner());
  private final Secrets secrets = new Secrets();
  private final List<Diagnostic> diagnostics = new ArrayList<>();
  private Ending ending = Ending.COMPLETE;
  private @Nullable Object value;

  Execution(Checked checked, DriverOptions options, Host host) {
    this.checked = checked;
    this.options = options;
    this.host = host;
  }

  /** Runs the program. {@code take} makes the outcome's value of the result. */
  Outcome run(Map<String, ?> bindings, Function<Value, @Nullable Object> take) {
    Io io = new Io(host, options.folder(), this::recover);
    try {
      bind(bindings);
      Driver.evaluate(
          interpreter,
          checked,
          new Run(io, options.invocation(), secrets::add),
          result -> value = take.apply(options.invocation().toWrite(result)),
          failure -> {
            ending = Ending.FAILED;
            diagnostics.add(Diagnostic.of(secrets.hiddenIn(failure)));
          });
    } catch (Stopped asked) {
      ending = Ending.STOPPED;
    }
    // A stop may have cut an input short, so the value is not to be trusted.
    return new Outcome(host.stopRequested() ? Ending.STOPPED : ending, value, diagnostics);
  }

  private void bind(Map<String, ?> bindings) {
    List<String> names = checked.parameters().stream().map(Variable::name).toList();
    for (String name : bindings.keySet()) {
      if (!names.contains(name)) {
        throw new IllegalArgumentException("`" + name + "` is not one of the parameters " + names);
      }
    }
    for (Variable parameter : checked.parameters()) {
      String name = parameter.name();
      if (!bindings.containsKey(name) && !parameter.type().is(Types.OPTION)) {
        throw new IllegalArgumentException("`" + name + ": " + parameter.type() + "` is not bound");
      }
      interpreter.bind(
          parameter, rules -> FromJava.read(name, parameter.type(), bindings.get(name), rules));
    }
  }

  /** A sink goes on past some failures unasked. Only a caller who asked gets a value then. */
  private void recover(Failure failure) {
    if (failure.isInfo()) {
      return;
    }
    SourceDiagnostic diagnostic = failure.toDiagnostic(Phase.EXECUTE, true);
    if (diagnostic.isError() && ending == Ending.COMPLETE) {
      ending = options.invocation().collects() ? Ending.RECOVERED : Ending.FAILED;
    }
    if (diagnostics.size() < MOST_RECOVERED) {
      diagnostics.add(Diagnostic.of(secrets.hiddenIn(diagnostic)));
    }
  }
}

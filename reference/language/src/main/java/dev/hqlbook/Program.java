package dev.hqlbook;

import dev.hqlbook.check.Checked;
import dev.hqlbook.check.Checker;
import dev.hqlbook.check.module.ModuleFinder;
import dev.hqlbook.diagnostic.Source;
import dev.hqlbook.diagnostic.Stopped;
import dev.hqlbook.host.Host;
import dev.hqlbook.host.MemoryHost;
import dev.hqlbook.library.Catalog;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.session.DriverOptions;
import dev.hqlbook.session.ModuleFiles;
import dev.hqlbook.session.RememberedModules;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A program that has passed the checker. It may run any number of times, on any number of threads
 * at once, each with its own host. No run sees anything of another. See {@code
 * book/start/embedding.md}.
 */
public final class Program {
  private final Source source;
  private final List<Source> parameters;
  private final DriverOptions options;
  private final ModuleFinder modules;
  private final List<Diagnostic> warnings;
  private final String type;
  private final boolean isStream;

  /**
   * The checked trees that no run is using. A tree holds caches for one thread, such as those of a
   * typed read, so runs that overlap have one each.
   */
  private final Deque<Checked> idle = new ConcurrentLinkedDeque<>();

  private Program(Builder builder) {
    source = new Source(builder.origin, builder.text);
    parameters = builder.parameters.stream().map(one -> new Source("<parameter>", one)).toList();
    options = builder.settings.options();
    modules =
        builder.moduleHost == null
            ? ModuleFinder.NONE
            : new RememberedModules(new ModuleFiles(builder.moduleHost, options));
    Checked checked = check();
    warnings = checked.diagnostics().stream().map(Diagnostic::of).toList();
    if (!checked.ok()) {
      throw HqlException.of(warnings);
    }
    Set<String> names = new HashSet<>();
    for (var parameter : checked.parameters()) {
      if (!names.add(parameter.name())) {
        throw new IllegalArgumentException("`" + parameter.name() + "` is declared twice");
      }
    }
    type = checked.type().toString();
    isStream = Types.isLive(Types.withoutOption(checked.type()));
    idle.push(checked);
  }

  /** A builder for the program with this text. */
  public static Builder builder(String text) {
    return new Builder(text);
  }

  /** The type of the result, as {@code hql check} prints it. */
  public String type() {
    return type;
  }

  /** What the checker warned of. */
  public List<Diagnostic> warnings() {
    return warnings;
  }

  /** As {@link #run(Host, Map)}, on an empty {@link MemoryHost} and with no bindings. */
  public Outcome run() {
    return run(Map.of());
  }

  /** As {@link #run(Host, Map)}, on an empty {@link MemoryHost}. */
  public Outcome run(Map<String, ?> bindings) {
    return run(emptyHost(), bindings);
  }

  /** As {@link #run(Host, Map)}, with no bindings. */
  public Outcome run(Host host) {
    return run(host, Map.of());
  }

  /**
   * Runs the program to its end. Its result and its failures are in the outcome, and are not
   * printed. An interrupt asks the host to stop.
   *
   * @param bindings a value for each parameter; one of an Option type may be left out
   * @throws IllegalArgumentException if a binding is missing, unknown or not of its type
   * @throws IllegalStateException if the result is a Stream, which only {@link #forEach} can take
   */
  public Outcome run(Host host, Map<String, ?> bindings) {
    if (isStream) {
      throw new IllegalStateException(
          "the result is a " + type + ", which may never end; take it with forEach");
    }
    return execute(host, bindings, ToJava::of);
  }

  /**
   * Runs the program, and hands over each element of its result as it comes, keeping none. A result
   * that is no stream, list or set is handed over whole, unless it is null. The outcome's value is
   * null.
   *
   * @param receiver returns whether it wants more. It is called on the program's thread, while the
   *     caller waits. What it throws is thrown from here, once the program's files are closed.
   * @throws IllegalArgumentException if a binding is missing, unknown or not of its type
   */
  public Outcome forEach(Host host, Map<String, ?> bindings, Predicate<@Nullable Object> receiver) {
    return execute(
        host,
        bindings,
        result -> {
          ToJava.each(result, receiver);
          return null;
        });
  }

  private Outcome execute(
      Host host, Map<String, ?> bindings, Function<Value, @Nullable Object> take) {
    return Guard.call(
        host,
        () -> {
          Checked checked = Objects.requireNonNullElseGet(idle.poll(), this::check);
          try {
            return new Execution(checked, options, host).run(bindings, take);
          } finally {
            idle.push(checked);
          }
        });
  }

  /** Checks on a host of its own, so that a stopped run still gets its tree and its outcome. */
  private Checked check() {
    try {
      return Guard.call(
          emptyHost(),
          () ->
              new Checker(Catalog.STANDARD, modules)
                  .check(source, parameters, options.invocation()));
    } catch (Stopped interrupted) {
      throw new HqlException("the check was interrupted", List.of());
    }
  }

  private static Host emptyHost() {
    return MemoryHost.builder().build();
  }

  /** Collects what the checker needs to know of a program. */
  public static final class Builder {
    private final String text;
    private final List<String> parameters = new ArrayList<>();
    private String origin = Hql.ORIGIN;
    private Settings settings = Settings.PLAIN;
    private @Nullable Host moduleHost;

    private Builder(String text) {
      this.text = Objects.requireNonNull(text);
    }

    /** Sets what diagnostics call the program, such as its file's name. */
    public Builder origin(String origin) {
      this.origin = Objects.requireNonNull(origin);
      return this;
    }

    /**
     * Adds names that each run binds, each written {@code name: Type}. The type may be one that the
     * program declares.
     */
    public Builder parameters(String... declarations) {
      parameters.addAll(List.of(declarations));
      return this;
    }

    /** Sets the options, which are otherwise {@link Settings#PLAIN}. */
    public Builder settings(Settings settings) {
      this.settings = Objects.requireNonNull(settings);
      return this;
    }

    /**
     * Lets the program import the modules of this host, which are found as the command finds them.
     * {@link #compile} reads them once; a run may have any other host.
     */
    public Builder modulesFrom(Host host) {
      this.moduleHost = Objects.requireNonNull(host);
      return this;
    }

    /**
     * Checks the program. Nothing runs, and no file is opened but those of its modules.
     *
     * @throws HqlException if the program or a parameter has an error
     */
    public Program compile() {
      return new Program(this);
    }
  }
}

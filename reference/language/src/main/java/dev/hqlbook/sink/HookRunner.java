package dev.hqlbook.sink;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.io.fs.OsErrors;
import dev.hqlbook.rolling.ClosedFile;
import dev.hqlbook.rolling.RollingHook;
import java.io.IOException;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Calls a sink's hook, if it has one. A hook's failure is reported, and the sink goes on. See
 * {@code book/sink/hooks.md}.
 */
final class HookRunner {
  private final @Nullable RollingHook hook;
  private final Consumer<Failure> report;

  HookRunner(PropertyReader properties, RollingHook.Context context, Consumer<Failure> report) {
    this.report = report;
    String name = properties.text("rollingHook");
    if (name.isEmpty()) {
      if (properties.has("rollingHookProps")) {
        throw properties.refusal("rollingHookProps", "needs a " + properties.spelt("rollingHook"));
      }
      hook = null;
      return;
    }
    Map<String, RollingHook> known = new TreeMap<>();
    try {
      ServiceLoader.load(RollingHook.class).forEach(one -> known.put(one.name(), one));
    } catch (ServiceConfigurationError | LinkageError e) {
      throw properties.refusal("rollingHook", "cannot be looked up: " + e.getMessage());
    }
    hook = known.get(name);
    if (hook == null) {
      String all = String.join(", ", known.keySet());
      throw properties.refusal("rollingHook", "must be one of " + all + ", not '" + name + "'");
    }
    PropertyReader own = properties.inside("rollingHookProps");
    try {
      hook.setUp(own, context);
    } catch (Failure refusal) {
      throw refusal;
    } catch (RuntimeException | LinkageError e) {
      throw failure(hook, "to set up", e);
    }
    own.refuseOthers();
  }

  void fileClosed(ClosedFile file) {
    if (hook != null) {
      try {
        hook.fileClosed(file);
      } catch (IOException | RuntimeException | LinkageError e) {
        report.accept(failure(hook, "on " + file.name(), e));
      }
    }
  }

  void close() {
    if (hook != null) {
      try {
        hook.close();
      } catch (IOException | RuntimeException | LinkageError e) {
        report.accept(failure(hook, "to close", e));
      }
    }
  }

  private static Failure failure(RollingHook failed, String when, Throwable cause) {
    String reason = cause instanceof IOException io ? OsErrors.describe(io) : cause.getMessage();
    // A missing class's message is only its name.
    if (reason == null || cause instanceof LinkageError) {
      reason = cause.toString();
    }
    return new Failure(
        Kind.IO_FAILURE, "the hook " + failed.name() + " failed " + when + ": " + reason);
  }
}

package dev.hqlbook.session;

import dev.hqlbook.diagnostic.DiagnosticText;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Severity;
import dev.hqlbook.diagnostic.SourceDiagnostic;
import dev.hqlbook.io.Io;
import dev.hqlbook.io.feed.Waiter;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Writes diagnostics to standard error. They come last, except that those of a run which goes on
 * past failures are written as it waits or as they pile up, so that an endless run holds few.
 */
final class Reporter {
  private static final int MOST_HELD = 1 << 16;

  private final DriverOptions settings;
  private final Secrets secrets;
  private final StringBuilder held = new StringBuilder();
  private final Map<Severity, Long> counts = new EnumMap<>(Severity.class);
  private Waiter.@Nullable Pending whileWaiting;
  private @Nullable UnaryOperator<SourceDiagnostic> wording;
  private long shown;
  private boolean failed;

  Reporter(DriverOptions settings, Secrets secrets) {
    this.secrets = secrets;
    this.settings = settings;
  }

  /** Has each later diagnostic pass through this function. */
  void reword(UnaryOperator<SourceDiagnostic> other) {
    wording = other;
  }

  void begin() {
    counts.clear();
    shown = 0;
    failed = false;
  }

  void add(SourceDiagnostic found) {
    failed |= found.isError();
    if (found.severity().compareTo(settings.level()) < 0) {
      return;
    }
    SourceDiagnostic diagnostic = secrets.hiddenIn(wording == null ? found : wording.apply(found));
    if (settings.jsonDiagnostics()) {
      held.append(DiagnosticJson.of(diagnostic)).append('\n');
    } else {
      held.append(shown++ > 0 ? "\n" : "").append(DiagnosticText.of(diagnostic));
      counts.merge(diagnostic.severity(), 1L, Long::sum);
    }
  }

  /** Makes the run a failure, with nothing more to say. */
  void fail() {
    failed = true;
  }

  void addWhileRunning(SourceDiagnostic diagnostic, Io io) {
    add(diagnostic);
    if (whileWaiting == null) {
      whileWaiting = () -> write(io);
      io.waiting().add(whileWaiting);
    }
    // A read of a large file never waits, and word of a misspelt key can still save its time.
    if (held.length() > MOST_HELD || diagnostic.kind() == Kind.UNKNOWN_FIELD) {
      write(io);
    }
  }

  /** Writes the rest, and says whether there was no error. */
  boolean end(Io io) {
    if (whileWaiting != null) {
      io.waiting().remove(whileWaiting);
      whileWaiting = null;
    }
    if (shown > 1) {
      held.append('\n').append(DiagnosticText.summary(counts));
    }
    write(io);
    return !failed;
  }

  private void write(Io io) {
    try {
      if (!held.isEmpty()) {
        io.host().stderr().write(held.toString().getBytes(StandardCharsets.UTF_8));
      }
    } catch (IOException nowhereToSaySo) {
      // The exit status still tells of an error.
    }
    held.setLength(0);
  }
}

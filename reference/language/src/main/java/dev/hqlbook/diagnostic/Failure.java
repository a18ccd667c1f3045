package dev.hqlbook.diagnostic;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The exception that becomes a diagnostic. The code that throws it gives the kind and message.
 * Callers add the source location as it propagates, and the innermost location is kept. See {@code
 * book/language/diagnostics.md}.
 */
public final class Failure extends RuntimeException {
  /** A longer trace keeps this many calls at each end. */
  private static final int TRACE_ENDS = 4;

  private final Kind kind;
  private final String reason;
  private final Map<Note, Supplier<String>> notes = new EnumMap<>(Note.class);
  private final Deque<String> calls = new ArrayDeque<>();
  private @Nullable Span span;
  private boolean atEndOfInput;
  private @Nullable Severity lowered;

  /** A failure whose place is not known yet. */
  public Failure(Kind kind, String message) {
    super(message, null, false, false);
    this.kind = kind;
    this.reason = message;
  }

  /** A failure at a known place. */
  public Failure(Kind kind, String message, Span span) {
    this(kind, message);
    this.span = span;
  }

  /** What kind of fault it is. */
  public Kind kind() {
    return kind;
  }

  @Override
  public String getMessage() {
    return reason;
  }

  /** Sets the source location, unless the failure already has one. */
  public Failure at(Span place) {
    if (span == null) {
      span = place;
    }
    return this;
  }

  /** Marks a syntax error that more text could cure: the parser ran out of tokens. */
  public Failure atEndOfInput() {
    atEndOfInput = true;
    return this;
  }

  /** Whether the parser ran out of tokens, so that the REPL should ask for another line. */
  public boolean isAtEndOfInput() {
    return atEndOfInput;
  }

  /** Adds a note, unless it has one of that kind already. */
  public Failure with(Note note, String text) {
    return with(note, () -> text);
  }

  /** As {@link #with(Note, String)}, of a note that is worded when the failure is shown. */
  public Failure with(Note note, Supplier<String> text) {
    notes.putIfAbsent(note, text);
    return this;
  }

  /** Has it shown as a warning, which does not change the run's status. */
  public Failure asWarning() {
    lowered = Severity.WARNING;
    return this;
  }

  /** Has it shown as information, which only {@code --report-level info} prints. */
  public Failure asInfo() {
    lowered = Severity.INFO;
    return this;
  }

  public boolean isInfo() {
    return lowered == Severity.INFO;
  }

  /** Whether it has such a note, for callers to whom making one costs something. */
  public boolean has(Note note) {
    return notes.containsKey(note);
  }

  /** Records that the failure is leaving a call of the named function. */
  public Failure leaving(String function) {
    calls.addFirst(function + " (call)");
    return this;
  }

  /** Converts the failure to a diagnostic. It must have a source location. */
  public SourceDiagnostic toDiagnostic(Phase phase, boolean recovered) {
    Map<Note, String> all = new EnumMap<>(Note.class);
    notes.forEach((note, text) -> all.put(note, text.get()));
    if (!calls.isEmpty()) {
      all.put(Note.TRACE, trace());
    }
    Severity severity =
        lowered != null ? lowered : phase == Phase.CHECK ? Severity.ERROR : Severity.FAILURE;
    Span place = Objects.requireNonNull(span, reason);
    return new SourceDiagnostic(phase, severity, kind, reason, place, recovered, all);
  }

  private String trace() {
    List<String> shown = new ArrayList<>(calls);
    int hidden = shown.size() - 2 * TRACE_ENDS;
    if (hidden > 1) {
      shown.subList(TRACE_ENDS, TRACE_ENDS + hidden).clear();
      shown.add(TRACE_ENDS, "… " + hidden + " more");
    }
    return String.join(" → ", shown);
  }
}

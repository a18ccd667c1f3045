package dev.hqlbook.sink;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.host.Wait;
import dev.hqlbook.io.Io;
import dev.hqlbook.io.Sink;
import dev.hqlbook.io.WriteRequest;
import dev.hqlbook.io.feed.Waiter;
import dev.hqlbook.rolling.ClosedFile;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.storage.Keys;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Writes records to rolling files. A record that it cannot place is reported and skipped; a file
 * that it cannot write is a {@link Failure}. See {@code book/sink/rolling.md}.
 */
final class RollingSink implements Sink, Waiter.Pending {
  private final SinkSettings settings;
  private final Io io;
  private final WriteRequest writing;
  private final BiConsumer<Value, Failure> skipped;
  private final FileAllocator destination;
  private final HookRunner hook;
  private final BufferBudget backlog;
  private final RolledFile.Shared shared;
  private final long start;

  /** A format of text prints a value as the program has it: a declared record with its name. */
  private final boolean printsValues;

  private final Map<String, Series> byPath = new HashMap<>();

  /** Oldest first. */
  private final Set<RolledFile> open = new LinkedHashSet<>();

  private long nextRoll = Wait.NEVER;

  /** The dates in the paths of the open files. */
  private List<String> dates = List.of();

  RollingSink(SinkSettings settings, WriteRequest writing, BiConsumer<Value, Failure> skipped) {
    this.settings = settings;
    this.io = writing.io();
    this.writing = writing;
    this.skipped = skipped;
    destination = new FileAllocator(settings, io);
    hook = new HookRunner(settings.properties, destination, why -> io.report(writing.placed(why)));
    backlog = new BufferBudget(settings.encoding, io.host().heapBytes());
    shared = new RolledFile.Shared(writing, settings.encoding, destination, new DescriptorPool());
    printsValues = settings.encoding.format().givesStrings() && !settings.shaping.changesRecords();
    start = io.host().now();
    io.waiting().add(this);
  }

  @Override
  public void write(Value value) {
    Value record = Data.of(value);
    long now = io.host().now();
    if (now >= deadline()) {
      fire(now);
    }
    List<Value> messages;
    Series series;
    try {
      messages = settings.shaping.messages(record, now);
      series = messages.isEmpty() ? null : seriesOf(destination.pathOf(record, now));
    } catch (Failure why) {
      skipped.accept(record, why);
      return;
    }
    for (int i = 0; series != null && i < messages.size(); i++) {
      if (series.file == null && hasNoColumns(messages.get(i))) {
        skipped.accept(
            record, new Failure(Kind.SHAPE_MISMATCH, "a row with no keys cannot start a CSV file"));
      } else {
        put(series, printsValues && !(value instanceof Flow) ? value : messages.get(i), now);
      }
    }
  }

  /** Closes every file that can still be closed, and then throws the first failure, if any. */
  @Override
  public void finish() {
    io.waiting().remove(this);
    Failure first = null;
    while (!open.isEmpty()) {
      try {
        roll(open.iterator().next());
      } catch (Failure failure) {
        first = first == null ? failure : first;
      } catch (OutOfMemoryError full) {
        first = first == null ? new Failure(Kind.LIMIT_EXCEEDED, "memory ran out") : first;
      }
    }
    hook.close();
    if (first != null) {
      throw writing.placed(first);
    }
  }

  @Override
  public void abandon() {
    finish();
  }

  /** With more files than descriptors, the backlog's deadline does this instead. */
  @Override
  public void flush() {
    if (open.size() <= DescriptorPool.MOST) {
      try {
        backlog.writeOut();
      } catch (Failure failure) {
        throw writing.placed(failure);
      }
    }
  }

  /** A file that has no descriptor is looked at when it is next written, or closed. */
  @Override
  public void watch() {
    try {
      rollPastDates(io.host().now());
      for (RolledFile file : shared.descriptors().holders()) {
        file.watch();
        if (file.isDisplaced()) {
          roll(file);
        }
      }
    } catch (Failure failure) {
      throw writing.placed(failure);
    }
  }

  @Override
  public long deadline() {
    return Math.min(nextRoll, backlog.deadline());
  }

  @Override
  public void fire(long now) {
    try {
      while (nextRoll <= now) {
        roll(open.iterator().next());
      }
      if (backlog.deadline() <= now) {
        backlog.writeOut();
      }
    } catch (Failure failure) {
      throw writing.placed(failure);
    }
  }

  /** A path is checked whenever it has no open file, since links and directories may change. */
  private Series seriesOf(String path) {
    Series series = byPath.get(path);
    if (series == null || series.file == null) {
      destination.check(path);
    }
    return series != null ? series : byPath.computeIfAbsent(path, Series::new);
  }

  private boolean hasNoColumns(Value message) {
    return settings.encoding.type().isDelimited()
        && settings.shaping.columns().isEmpty()
        && message instanceof DataRecord row
        && row.size() == 0;
  }

  private void put(Series series, Value message, long now) {
    RolledFile file = fileFor(series, message, now);
    file.write(message);
    if (file.records() == settings.schedule.count() || file.isDisplaced()) {
      roll(file);
    } else {
      backlog.add(file, now);
      backlog.bound(this::roll);
    }
  }

  private RolledFile fileFor(Series series, Value message, long now) {
    RolledFile full = series.file;
    if (full != null && full.fits(message)) {
      return full;
    }
    List<String> columns = settings.shaping.columns();
    if (full != null) {
      columns = widened(full.columns(), message);
      roll(full);
    }
    rollPastDates(now);
    if (!series.columns.isEmpty()) {
      columns = columnsWithoutHeader(series, message);
    }
    long closingTime = settings.schedule.closingTime(start, now);
    RolledFile file = new RolledFile(shared, series, columns, closingTime);
    series.file = file;
    nextRoll = open.isEmpty() ? closingTime : nextRoll;
    open.add(file);
    return file;
  }

  /** Once the date in the path has moved on, no record can reach the files that are open. */
  private void rollPastDates(long now) {
    List<String> current = settings.path.dates(now);
    while (!current.equals(dates) && !open.isEmpty()) {
      roll(open.iterator().next());
    }
    dates = current;
  }

  private void roll(RolledFile file) {
    open.remove(file);
    file.series.file = null;
    nextRoll = open.isEmpty() ? Wait.NEVER : open.iterator().next().closingTime;
    backlog.remove(file);
    if (settings.encoding.type().isDelimited() && !settings.encoding.hasHeader()) {
      file.series.columns = file.columns();
    }
    ClosedFile closed = file.close();
    if (closed != null) {
      hook.fileClosed(closed);
    }
  }

  /** With no header, only its position names a cell: a series keeps its columns, or says so. */
  private List<String> columnsWithoutHeader(Series series, Value message) {
    List<String> columns = widened(series.columns, message);
    if (columns.size() <= series.columns.size()) {
      return series.columns;
    }
    String change = " from " + series.columns + " to " + columns;
    String advice = "; set " + settings.properties.spelt("hasHeader") + " or fields";
    String text = series.path + ": the columns change" + change + " in a file with no header";
    io.report(writing.placed(new Failure(Kind.SHAPE_MISMATCH, text + advice)));
    return columns;
  }

  /** The columns, and those that {@code message} needs too. */
  private static List<String> widened(List<String> columns, Value message) {
    if (!(message instanceof DataRecord row)) {
      return List.of();
    }
    Set<String> all = new LinkedHashSet<>(columns);
    all.addAll(row.keys().names());
    return row.keys().isFixed() ? List.copyOf(all) : Keys.sorted(all).names();
  }
}

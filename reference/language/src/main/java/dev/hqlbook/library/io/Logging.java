package dev.hqlbook.library.io;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.CallSite;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.builtin.LogLevel;
import dev.hqlbook.format.Format;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.io.Channel;
import dev.hqlbook.io.Io;
import dev.hqlbook.io.NamedFile;
import dev.hqlbook.io.Sink;
import dev.hqlbook.io.Writable;
import dev.hqlbook.io.WriteRequest;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Opaque;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The built-ins of {@code import logging}. See {@code book/library/logging.md}. */
public final class Logging {
  private static final Type.Named LOGGER = TypeDef.builtIn("Logger");
  private static final String CHANNEL_FORMAT =
      "a channel holds values, not bytes, so a logger on one takes no format";

  private Logging() {}

  /**
   * A logger. Making one is pure, so equal ones are the same logger.
   *
   * @param format a {@link Format} or an {@link ImpliedFormat}; null for a channel
   */
  private record Logger(Writable to, @Nullable Value format, String name, LogLevel level)
      implements Opaque {
    @Override
    public String show() {
      return "Logger(%s, name = %s, level = %s)"
          .formatted(to.show(), Printer.quoted(name), level.show());
    }
  }

  /** The sink of each logger that has written in this evaluation. */
  private static final class Sinks {
    final Map<Logger, Sink> open = new HashMap<>();
  }

  public static Family family() {
    Family family = new Family("Logging");
    family.type(LOGGER.def());
    family.type(Types.LOG_EVENT);
    family.type(Types.LEVEL.def());
    family
        .function(
            "Logger(to: Writable, format?: Format, *, name: String, level?: Level): Logger",
            "A logger that writes the events of `level` and above, `Info` by default, as one"
                + " `sink`. `--log-level` replaces the level.",
            Logging::logger)
        .refinedBy(Logging::checkEndpoint);
    family
        .function(
            "name(log: Logger): String",
            "The name that a logger's events carry.",
            call -> new StringValue(((Logger) call.value(0)).name))
        .is(Builtin.Trait.FIELD);
    family
        .function(
            "level(log: Logger): Level",
            "The lowest level that a logger writes.",
            call -> ((Logger) call.value(0)).level)
        .is(Builtin.Trait.FIELD);
    for (LogLevel level : LogLevel.values()) {
      family.type(TypeDef.builtIn(level.show(), Types.LEVEL).def());
      family.constant(level.show() + ": Level", "A level of log events.", level);
      family
          .function(
              level.name().toLowerCase(Locale.ROOT)
                  + "(log: Logger, message: String, data?: Data): Unit",
              "Writes an event of the level `" + level.show() + "`, unless the logger's is higher.",
              call -> log(call, level))
          .is(Builtin.Trait.EFFECTFUL);
    }
    return family;
  }

  private static Type checkEndpoint(CallSite site) {
    Type.Named channel = Types.asSupertype(site.type(0), IoTypes.CHANNEL);
    if (channel == null) {
      TransferRules.settleFormat(site, 0, site.span());
    } else if (site.has(1)) {
      throw site.mismatch(CHANNEL_FORMAT, site.span());
    } else if (!Types.LOG_EVENT.of().isSubtypeOf(channel.argument(0))) {
      throw site.mismatch(
          "a logger writes LogEvents, and " + channel + " holds other values", site.span());
    }
    return site.result();
  }

  private static Value logger(Call call) {
    // The checker cannot see a channel that is passed as a mere Writable.
    if (call.value(0) instanceof Channel && call.has(1)) {
      throw call.invalid(0, CHANNEL_FORMAT);
    }
    LogLevel level = call.run().invocation().logLevel();
    if (level == null) {
      level = call.has(3) ? (LogLevel) call.value(3) : LogLevel.INFO;
    }
    Value format = call.has(1) ? call.value(1) : null;
    return new Logger((Writable) call.value(0), format, call.string(2), level);
  }

  private static Value log(Call call, LogLevel level) {
    Logger logger = (Logger) call.value(0);
    if (level.compareTo(logger.level) >= 0) {
      Value data = call.has(2) ? Data.of(call.value(2)) : DataRecord.EMPTY;
      Value event =
          RecordValue.of(
              Types.LOG_EVENT, level, new StringValue(logger.name), call.text(1).asText(), data);
      call.run()
          .io()
          .shared(Sinks.class, Sinks::new)
          .open
          .computeIfAbsent(logger, first -> open(call, logger))
          .write(call.run().invocation().toWrite(event));
    }
    return Empty.UNIT;
  }

  private static Sink open(Call call, Logger logger) {
    Io io = call.run().io();
    Format format = logger.format instanceof Format stated ? stated : Formats.HQL;
    if (logger.format instanceof ImpliedFormat implied) {
      format =
          logger.to instanceof NamedFile file
              ? file.formatToKeep(io, implied.format(), false)
              : implied.format();
    }
    Sink sink =
        new WriteRequest(io, format, call.site().span(), WriteRequest.Extent.STREAM)
            .open(logger.to);
    io.finishOnSuccess(sink);
    return sink;
  }
}

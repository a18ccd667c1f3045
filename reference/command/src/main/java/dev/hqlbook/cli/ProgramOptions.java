package dev.hqlbook.cli;

import static dev.hqlbook.cli.ParsedArguments.option;

import dev.hqlbook.builtin.LogLevel;
import dev.hqlbook.builtin.RunOptions;
import dev.hqlbook.diagnostic.Severity;
import dev.hqlbook.format.Format;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.session.DriverOptions;
import dev.hqlbook.time.IsoText;
import dev.hqlbook.time.Years;
import dev.hqlbook.time.Zones;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.cli.Option;
import org.jspecify.annotations.Nullable;

/** The options of the commands that take a program. */
final class ProgramOptions {
  private ProgramOptions() {}

  static List<Option> all() {
    return List.of(
        option("to", "FORMAT", "the result's format (hql), or none for no result"),
        option("compact", "", "with --to json, one line for each document"),
        option("keep-order", "", "write keys as they were read or added, not sorted"),
        option("from", "FORMAT", "the format of stdin where the program names none"),
        option("arg", "NAME=VALUE", "a value for env.arg(\"NAME\"); may repeat"),
        option("seed", "INT", "the seed of random draws, to repeat a run"),
        option("now", "INSTANT", "the time that now() and clock() give"),
        option("zone", "NAME", "the local time zone, in place of TZ or the host's"),
        option("log-level", "LEVEL", "of every logger: trace, debug, info, warn or error"),
        option("modules", "DIR", "a directory in which to find modules; may repeat"),
        option("plain", "", "run as the reference does: one thread, no plan"),
        option("report", "MODE", "strict stops at the first error; collect goes on"),
        option("report-level", "LEVEL", "debug, info, warning (the default) or error"),
        option("diagnostics-format", "F", "text, or json for one line each"));
  }

  /**
   * What the options say.
   *
   * @param folder where relative paths start
   * @param inputIsTaken whether standard input holds the program, and so no data
   * @param fromFile whether the program is a script, whose {@code err(…)} is a failure
   */
  static DriverOptions settings(
      ParsedArguments given, String folder, boolean inputIsTaken, boolean fromFile) {
    boolean collects = given.choice("report", "strict", "strict", "collect").equals("collect");
    String level = given.choice("report-level", "warning", "debug", "info", "warning", "error");
    boolean json = given.choice("diagnostics-format", "text", "text", "json").equals("json");
    Map<String, String> arguments = pairs(given.values("arg"));
    String from = given.value("from");
    if (from != null) {
      format(from, "--from");
    }
    String to = given.value("to");
    return new DriverOptions(
        new RunOptions(
            from,
            inputIsTaken,
            collects,
            given.has("keep-order"),
            arguments,
            seed(given.value("seed")),
            now(given.value("now")),
            zone(given.value("zone")),
            logLevel(given.value("log-level")),
            fromFile ? given.rest().operands() : List.of(),
            given.has("plain"),
            false),
        folder,
        to == null ? Formats.HQL : to.equals("none") ? null : format(to, "--to"),
        given.has("compact"),
        json,
        Severity.valueOf(level.toUpperCase(Locale.ROOT)),
        given.values("modules"),
        fromFile);
  }

  private static @Nullable Long seed(@Nullable String text) {
    try {
      return text == null ? null : Long.valueOf(text);
    } catch (NumberFormatException notAnInt) {
      throw UsageError.usage("--seed takes an Int, not `" + text + "`");
    }
  }

  private static @Nullable Instant now(@Nullable String text) {
    Instant now = text == null ? null : IsoText.EXACT.instant(text);
    if (text != null && (now == null || !Years.contain(now))) {
      throw UsageError.usage(
          "--now takes an RFC 3339 instant such as 2026-10-24T07:30:00Z, not `" + text + "`");
    }
    return now;
  }

  private static @Nullable String zone(@Nullable String name) {
    if (name != null && Zones.named(name) == null) {
      throw UsageError.usage(
          "--zone takes an IANA name such as Europe/Berlin, or an offset such as +02:00, not `"
              + name
              + "`");
    }
    return name;
  }

  private static @Nullable LogLevel logLevel(@Nullable String name) {
    LogLevel level = name == null ? null : LogLevel.named(name);
    if (name != null && level == null) {
      throw UsageError.usage(
          "--log-level takes trace, debug, info, warn or error, not `" + name + "`");
    }
    return level;
  }

  static Format format(String name, String option) {
    Format format = Formats.named(name);
    if (format == null) {
      throw UsageError.fault("unknown format `" + name + "` for " + option);
    }
    return format;
  }

  private static Map<String, String> pairs(List<String> given) {
    Map<String, String> pairs = new HashMap<>();
    for (String pair : given) {
      String[] parts = pair.split("=", 2);
      if (parts.length < 2 || !parts[0].matches("[a-z_][a-z0-9_]*")) {
        throw UsageError.usage(
            "--arg takes name=value, with a snake_case name, not `" + pair + "`");
      }
      if (pairs.put(parts[0], parts[1]) != null) {
        throw UsageError.usage("--arg " + parts[0] + " is given twice");
      }
    }
    return pairs;
  }
}

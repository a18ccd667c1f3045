package dev.hqlbook;

import dev.hqlbook.builtin.LogLevel;
import dev.hqlbook.builtin.RunOptions;
import dev.hqlbook.diagnostic.Severity;
import dev.hqlbook.format.Format;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.session.DriverOptions;
import dev.hqlbook.time.Years;
import dev.hqlbook.time.Zones;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The options of the {@code hql} command, for a {@link Program} or a {@link Session}. Those about
 * printing concern only a session, since a program gives values. Settings never change.
 */
public final class Settings {
  /** What {@code hql} does with no options. */
  public static final Settings PLAIN = builder().build();

  private final DriverOptions options;

  private Settings(DriverOptions options) {
    this.options = options;
  }

  /** A builder that starts with no options. */
  public static Builder builder() {
    return new Builder();
  }

  DriverOptions options() {
    return options;
  }

  /** Collects the options, which {@code book/cli/commands.md} describes. */
  public static final class Builder {
    private final Map<String, String> arguments = new HashMap<>();
    private final List<String> moduleRoots = new ArrayList<>();
    private String folder = "";
    private @Nullable String from;
    private @Nullable Format to = Formats.HQL;
    private @Nullable Long seed;
    private @Nullable LogLevel logLevel;
    private @Nullable Instant now;
    private @Nullable String zone;
    private boolean collects;
    private boolean plain;
    private boolean keepsOrder;
    private boolean compact;
    private boolean jsonDiagnostics;
    private Severity level = Severity.WARNING;

    private Builder() {}

    /** {@code --arg}: a value for {@code env.arg(name)}. */
    public Builder argument(String name, String value) {
      arguments.put(name, value);
      return this;
    }

    /** {@code --modules}: adds a directory of modules, from the host's working directory. */
    public Builder modules(String root) {
      moduleRoots.add(Objects.requireNonNull(root));
      return this;
    }

    /** Where relative paths start, from the host's working directory. */
    public Builder folder(String folder) {
      this.folder = Objects.requireNonNull(folder);
      return this;
    }

    /**
     * {@code --from}: the format of standard input where the program names none, such as "csv".
     *
     * @throws IllegalArgumentException if there is no such format
     */
    public Builder from(String format) {
      named(format);
      from = format.toLowerCase(Locale.ROOT);
      return this;
    }

    /**
     * {@code --now}: the time that {@code now()} and {@code clock()} give.
     *
     * @throws IllegalArgumentException if its year is not from 0000 to 9999
     */
    public Builder now(Instant instant) {
      if (!Years.contain(instant)) {
        throw new IllegalArgumentException(instant + " is out of range");
      }
      now = instant;
      return this;
    }

    /**
     * {@code --zone}: the local time zone, such as "Europe/Berlin" or "+02:00".
     *
     * @throws IllegalArgumentException if there is no such zone
     */
    public Builder zone(String name) {
      if (Zones.named(name) == null) {
        throw new IllegalArgumentException("unknown zone `" + name + "`");
      }
      zone = name;
      return this;
    }

    /** {@code --seed}: the seed of random draws, which makes them repeatable. */
    public Builder seed(long number) {
      seed = number;
      return this;
    }

    /** {@code --report collect}: go on past errors. */
    public Builder collect() {
      collects = true;
      return this;
    }

    /** {@code --keep-order}: give keys as they were read or added, not sorted. */
    public Builder keepOrder() {
      keepsOrder = true;
      return this;
    }

    /**
     * {@code --to}: the format in which a session prints results, such as "json", or "none".
     *
     * @throws IllegalArgumentException if there is no such format
     */
    public Builder to(String format) {
      to = format.equals("none") ? null : named(format);
      return this;
    }

    /** {@code --compact}: a session prints each JSON document on one line. */
    public Builder compact() {
      compact = true;
      return this;
    }

    /** {@code --diagnostics-format json}: a session prints diagnostics as lines of JSON. */
    public Builder jsonDiagnostics() {
      jsonDiagnostics = true;
      return this;
    }

    /** {@code --report-level error}: a session prints no warnings. */
    public Builder errorsOnly() {
      level = Severity.ERROR;
      return this;
    }

    /**
     * {@code --log-level}: the level of every logger.
     *
     * @throws IllegalArgumentException unless it is trace, debug, info, warn or error, in any case
     */
    public Builder logLevel(String name) {
      logLevel = LogLevel.named(name);
      if (logLevel == null) {
        throw new IllegalArgumentException("no log level is called " + name);
      }
      return this;
    }

    /** Runs as the reference does, on one thread and with no plan, as {@code --plain} does. */
    public Builder plain(boolean reference) {
      plain = reference;
      return this;
    }

    /** The settings so far. */
    public Settings build() {
      RunOptions invocation =
          new RunOptions(
              from,
              false,
              collects,
              keepsOrder,
              Map.copyOf(arguments),
              seed,
              now,
              zone,
              logLevel,
              List.of(),
              plain,
              false);
      return new Settings(
          new DriverOptions(
              invocation,
              folder,
              to,
              compact,
              jsonDiagnostics,
              level,
              List.copyOf(moduleRoots),
              false));
    }

    private static Format named(String name) {
      Format format = Formats.named(name.toLowerCase(Locale.ROOT));
      if (format == null) {
        throw new IllegalArgumentException("unknown format `" + name + "`");
      }
      return format;
    }
  }
}

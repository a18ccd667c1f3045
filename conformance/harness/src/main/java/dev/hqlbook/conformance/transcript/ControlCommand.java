package dev.hqlbook.conformance.transcript;

import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.Features;
import dev.hqlbook.conformance.engine.Session;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The commands that control a live program, the clock and the disk ({@code
 * book/harness/transcripts.md}).
 */
enum ControlCommand {
  SEND(Features.LIVE, "(?s).*", "send TEXT"),
  CLOSE(Features.LIVE, "", "close"),
  KILL(Features.LIVE, "", "kill"),
  ADVANCE(Features.CLOCK, "(\\d{1,9})(ms|s|m|h)", "advance 90s (ms, s, m or h)"),
  DISK_LIMIT(Features.FAULTS, "\\d{1,18}", "disk-limit BYTES");

  static final List<String> NAMES =
      Arrays.stream(values())
          .map(c -> c.name().toLowerCase(Locale.ROOT).replace('_', '-'))
          .toList();

  private final String feature;
  private final Pattern operand;
  private final String usage;

  ControlCommand(String feature, String operand, String usage) {
    this.feature = feature;
    this.operand = Pattern.compile(operand);
    this.usage = usage;
  }

  static ControlCommand named(String name) {
    return values()[NAMES.indexOf(name)];
  }

  String feature() {
    return feature;
  }

  boolean needsProgram() {
    return feature.equals(Features.LIVE);
  }

  boolean endsProgram() {
    return this == CLOSE || this == KILL;
  }

  Matcher check(List<String> arguments) {
    Matcher matcher = operand.matcher(String.join(" ", arguments));
    if (!matcher.matches()) {
      throw new CommandError("usage: " + usage);
    }
    return matcher;
  }

  void apply(Session session, List<String> arguments) {
    Matcher given = check(arguments);
    switch (this) {
      case SEND -> session.send(Bytes.of(given.group() + "\n"));
      case CLOSE -> session.closeInput();
      case KILL -> session.kill();
      case ADVANCE -> session.advance(duration(Long.parseLong(given.group(1)), given.group(2)));
      case DISK_LIMIT -> session.limitDisk(Long.parseLong(given.group()));
    }
  }

  private static Duration duration(long count, String unit) {
    return switch (unit) {
      case "ms" -> Duration.ofMillis(count);
      case "s" -> Duration.ofSeconds(count);
      case "m" -> Duration.ofMinutes(count);
      default -> Duration.ofHours(count);
    };
  }
}

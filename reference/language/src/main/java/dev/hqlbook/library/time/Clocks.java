package dev.hqlbook.library.time;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.builtin.Run;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.time.Zones;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.TimeValue.DateTimeValue;
import dev.hqlbook.value.TimeValue.DateValue;
import dev.hqlbook.value.TimeValue.DurationValue;
import dev.hqlbook.value.TimeValue.InstantValue;
import dev.hqlbook.value.Value;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;

/**
 * The functions of {@code import time} for time zones and the current time. See {@code
 * book/library/time-zones.md}.
 */
public final class Clocks {
  private static final TypeDef ZONE =
      new TypeDef("Zone", TypeDef.Form.RECORD, List.of())
          .withFields(List.of(new TypeDef.Field("name", Types.STRING, false)));

  private Clocks() {}

  public static Family family() {
    Family family = new Family("Time: zones and the clock");
    family.type(ZONE);
    family.function(
        "Zone(name: String): Zone",
        "The time zone of an IANA name, `UTC`, or an offset such as `+02:00`.",
        call -> zoneNamed(call, call.string(0)));
    family.function(
        "at(instant: Instant, zone: Zone): DateTime",
        "What the clocks of the zone show at the instant.",
        new InRange(
            call -> new DateTimeValue(LocalDateTime.ofInstant(instant(call, 0), zone(call, 1)))));
    family.function(
        "in_zone(value: DateTime, zone: Zone): Instant",
        "When the clocks of the zone show this. A skipped reading moves forward by the gap, and a"
            + " repeated one is the earlier instant.",
        new InRange(Clocks::inZone));
    family.function(
        "offset(zone: Zone, at: Instant): Duration",
        "How far the zone is east of UTC at the instant.",
        Clocks::offset);
    family
        .function(
            "now(): Instant",
            "When the run began, or the time after `--now`.",
            new InRange(call -> new InstantValue(call.run().now())))
        .is(Builtin.Trait.EFFECTFUL);
    family
        .function(
            "clock(): Instant",
            "The time of this call, or the time after `--now`.",
            new InRange(Clocks::clock))
        .is(Builtin.Trait.EFFECTFUL);
    family
        .function(
            "today(zone?: Zone): Date",
            "The date of `now()` in a zone; by default, in the local one.",
            new InRange(Clocks::today))
        .is(Builtin.Trait.EFFECTFUL);
    family
        .function(
            "local_zone(): Zone",
            "The zone of `--zone`, else of `TZ`, else of the host.",
            call -> zoneNamed(call, localName(call)))
        .is(Builtin.Trait.EFFECTFUL);
    return family;
  }

  static String zoneName(Call call, int parameter) {
    return ((StringValue) ((RecordValue) call.value(parameter)).field(0)).value();
  }

  /** The rules of a Zone argument. One that was read from Data may have a bad name, and fail. */
  static ZoneId zone(Call call, int parameter) {
    return Lookups.zone(call, zoneName(call, parameter));
  }

  private static Instant instant(Call call, int parameter) {
    return ((InstantValue) call.value(parameter)).value();
  }

  private static Value zoneNamed(Call call, String name) {
    Lookups.zone(call, name);
    return RecordValue.of(ZONE, new StringValue(name));
  }

  private static Value inZone(Call call) {
    LocalDateTime reading = ((DateTimeValue) call.value(0)).value();
    return new InstantValue(reading.atZone(zone(call, 1)).toInstant());
  }

  private static Value offset(Call call) {
    int seconds = zone(call, 0).getRules().getOffset(instant(call, 1)).getTotalSeconds();
    return new DurationValue(Duration.ofSeconds(seconds));
  }

  private static Value clock(Call call) {
    Instant fixed = call.run().invocation().now();
    return new InstantValue(fixed != null ? fixed : Instant.ofEpochMilli(call.run().host().now()));
  }

  private static Value today(Call call) {
    ZoneId zone = call.has(0) ? zone(call, 0) : Lookups.zone(call, localName(call));
    return new DateValue(LocalDate.ofInstant(call.run().now(), zone));
  }

  /**
   * The name of the local zone. A bad {@code TZ} fails, as any other zone would be a wrong date.
   */
  private static String localName(Call call) {
    Run run = call.run();
    String name = run.io().shared(LocalZone.class, () -> LocalZone.of(run)).name();
    try {
      Lookups.zone(call, name);
      return name;
    } catch (Failure failure) {
      throw failure.with(Note.HELP, "the variable `TZ` names it; `--zone` takes its place");
    }
  }

  /** The local zone, which a run looks up once. */
  private record LocalZone(String name) {
    static LocalZone of(Run run) {
      String stated = run.invocation().zone();
      if (stated != null) {
        return new LocalZone(stated);
      }
      // The C library allows a colon before the name, and `:/etc/localtime` for the host's zone.
      String variable = run.host().environment().getOrDefault("TZ", "").replaceFirst("^:", "");
      if (!variable.isEmpty() && !variable.equals("/etc/localtime")) {
        return new LocalZone(variable);
      }
      String host = run.host().zone();
      return new LocalZone(Zones.named(host) != null ? host : "UTC");
    }
  }
}

package dev.hqlbook.time;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.diagnostic.Failure;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Holds our parsers and printers of time to those of {@code java.time}. */
class TimeTextTest {
  private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 3000);

  /** Patterns that lose nothing above a second, each with its equal in {@code java.time}. */
  private static final Map<String, String> PATTERNS =
      Map.of(
          "%F %T %z", "uuuu-MM-dd HH:mm:ss xx",
          "%Y%m%d%H%M%S%:z", "uuuuMMddHHmmssxxx",
          "%a %e %b %Y %I:%M:%S %p %z", "EEE ppd MMM uuuu hh:mm:ss a xx",
          "%A, %B %-d, %Y %-H.%-M.%-S %z", "EEEE, MMMM d, uuuu H.m.s xx",
          "%Y/%j %T %z", "uuuu/DDD HH:mm:ss xx");

  private final Random random = new Random(Long.getLong("fuzz.seed", 1));

  /** Any instant that is in range in every zone, with a fraction of any length. */
  private Instant anyInstant() {
    long step = (long) Math.pow(10, random.nextInt(10));
    return Instant.ofEpochSecond(
        random.nextLong(-62_167_000_000L, 253_402_000_000L),
        random.nextInt(1_000_000_000) / step * step);
  }

  @Test
  void isoTextAgreesWithJava() {
    for (int i = 0; i < ROUNDS; i++) {
      Instant instant = anyInstant();
      ZonedDateTime there =
          instant.atZone(ZoneOffset.ofTotalSeconds(60 * random.nextInt(-900, 900)));
      LocalDateTime local = there.toLocalDateTime();
      assertEquals(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(local), IsoText.of(local));
      assertEquals(instant, Instant.parse(IsoText.of(instant)));
      assertEquals(local, IsoText.EXACT.dateTime(IsoText.of(local)));
      assertEquals(local.toLocalDate(), IsoText.date(IsoText.of(local.toLocalDate())));
      assertEquals(
          instant, IsoText.EXACT.instant(DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(there)));
    }
  }

  @Test
  void patternsAgreeWithJava() {
    PATTERNS.forEach(
        (ours, theirs) -> {
          TimePattern pattern = TimePattern.compile(ours);
          DateTimeFormatter formatter = DateTimeFormatter.ofPattern(theirs, Locale.US);
          for (int i = 0; i < ROUNDS; i++) {
            Instant instant = Instant.ofEpochSecond(anyInstant().getEpochSecond());
            ZoneOffset offset = ZoneOffset.ofTotalSeconds(60 * random.nextInt(-900, 900));
            String text = formatter.format(instant.atZone(offset));
            assertEquals(text, pattern.format(instant, offset, offset.getId()));
            assertEquals(instant, pattern.parseInstant(text), text);
          }
        });
  }

  @Test
  void isoWeeksAgreeWithJava() {
    TimePattern pattern = TimePattern.compile("%G-W%V-%u");
    for (LocalDate day : LocalDate.of(1999, 1, 1).datesUntil(LocalDate.of(2030, 1, 1)).toList()) {
      String text = DateTimeFormatter.ISO_WEEK_DATE.format(day);
      assertEquals(text, pattern.format(day));
      assertEquals(day, pattern.parseDate(text));
    }
  }

  @Test
  void aZoneNameInTextResolvesAsJavaDoesAroundEveryChange() {
    TimePattern pattern = TimePattern.compile("%F %T %Z");
    for (String name : List.of("Europe/Dublin", "Australia/Lord_Howe", "Pacific/Apia")) {
      ZoneId zone = ZoneId.of(name);
      for (ZoneOffsetTransition change : zone.getRules().getTransitions()) {
        for (int minutes = -75; minutes <= 75; minutes += 15) {
          LocalDateTime reading = change.getDateTimeBefore().plusMinutes(minutes);
          String text = IsoText.of(reading).replace('T', ' ') + " " + name;
          assertEquals(reading.atZone(zone).toInstant(), pattern.parseInstant(text), text);
        }
      }
    }
  }

  @Test
  void durationsAgreeWithJava() {
    for (int i = 0; i < ROUNDS; i++) {
      long seconds = random.nextLong() >> random.nextInt(1, 64);
      Duration duration =
          Duration.ofSeconds(seconds, random.nextInt(3) * random.nextLong(500_000_000));
      String text = DurationText.of(duration);
      assertEquals((duration.isNegative() ? "-" : "") + duration.abs(), text);
      assertEquals(duration, DurationText.parse(text));
    }
  }

  @Test
  void durationsSpanSixtyFourBitsOfSeconds() {
    for (Duration end :
        List.of(
            Duration.ofSeconds(Long.MIN_VALUE), Duration.ofSeconds(Long.MAX_VALUE, 999_999_999))) {
      assertEquals(end, DurationText.parse(DurationText.of(end)));
    }
    assertThrows(ArithmeticException.class, () -> DurationText.parse("PT9223372036854775808S"));
  }

  @Test
  void anyTextIsADurationThatReadsBackOrIsRefused() {
    List<String> words =
        List.of(
            "T", "T", "1D", "2W", "3H", "4m", "5S", ".", "0", "-", "P", " ", "٣", "9".repeat(18));
    int parsed = 0;
    for (int i = 0; i < 5 * ROUNDS; i++) {
      StringBuilder text = new StringBuilder(random.nextBoolean() ? "P" : "-p");
      random.ints(random.nextInt(6), 0, words.size()).forEach(at -> text.append(words.get(at)));
      try {
        Duration read = DurationText.parse(text.toString());
        if (read != null) {
          assertEquals(read, DurationText.parse(DurationText.of(read)), text::toString);
          parsed++;
        }
      } catch (ArithmeticException tooLong) {
        assertTrue(text.chars().filter(Character::isDigit).count() > 13, text::toString);
      }
    }
    assertTrue(parsed > 100, "only " + parsed + " texts were durations");
  }

  @Test
  void malformedDurationsAreRefused() {
    String malformed =
        "P PT P1DT PT1.5M PT1S1M PT1H1H P1H PT1D P1D1W PT.5S PT1.S P-1D +-P1D P1Y PTT1S 1D"
            + " PT0.0000000001S PT1";
    for (String text : malformed.split(" ", -1)) {
      assertNull(DurationText.parse(text), text);
    }
  }

  @Test
  void aStatedPatternIsNeverMixedWithAnotherOrder() {
    SavedDates monthFirst = new SavedDates(TimePattern.compile("%m.%d.%Y"));
    assertEquals(LocalDate.of(2028, 3, 4), monthFirst.date("03.04.2028"));
    assertNull(monthFirst.date("31.01.2028"));
    assertNull(monthFirst.date("03.04.28"));
    assertNull(SavedDates.UNSTATED.date("03.04.28"));
    assertNull(SavedDates.UNSTATED.date("03.04.2028 10:00"));
    assertNull(SavedDates.UNSTATED.dateTime("03.04.2028 13:00 AM"));
  }

  @Test
  void noTextOrPatternCrashesAParser() {
    String letters = "%%%%-:36YymbBdejuaAVGHIpMSfszZFT /.+";
    List<String> words =
        List.of(
            "0", "9", "12", "53", "366", "9999", "-", "+", ":", "Z", "T", " ", "Mar", "Sun", "PM",
            "UTC", ".", "/");
    int parsed = 0;
    for (int i = 0; i < 20 * ROUNDS; i++) {
      StringBuilder pattern = new StringBuilder("%Y");
      StringBuilder text = new StringBuilder();
      random
          .ints(random.nextInt(7), 0, letters.length())
          .forEach(at -> pattern.append(letters.charAt(at)));
      random.ints(random.nextInt(6), 0, words.size()).forEach(at -> text.append(words.get(at)));
      try {
        TimePattern compiled = TimePattern.compile(pattern.toString());
        LocalDateTime time = new SavedDates(compiled).dateTime(text.toString());
        assertTrue(time == null || Years.contain(time));
        parsed += compiled.parseDate(text.toString()) == null ? 0 : 1;
      } catch (Failure badPattern) {
        assertTrue(pattern.lastIndexOf("%") > 0);
      }
    }
    assertTrue(parsed > 100, "only " + parsed + " texts were dates");
  }
}

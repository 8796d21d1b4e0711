package dev.signalbox.host.bind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.signalbox.api.Failure;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimesTest {
  private static final Instant NOW = Instant.parse("2026-03-31T12:34:56Z");

  @ParameterizedTest
  @CsvSource({
    "now,2026-03-31T12:34:56Z",
    "now-1h,2026-03-31T11:34:56Z",
    "-30m,2026-03-31T12:04:56Z",
    "now-1h30m,2026-03-31T11:04:56Z",
    "now+5m,2026-03-31T12:39:56Z",
    "now-1d/d,2026-03-30T00:00:00Z",
    "now/w,2026-03-30T00:00:00Z",
    "now-1M/M,2026-02-01T00:00:00Z",
    "now/d+8h,2026-03-31T08:00:00Z",
    "2026-01-01T01:00:00+01:00,2026-01-01T00:00:00Z",
    "2026-01-01 00:00:00Z,2026-01-01T00:00:00Z",
    "1767225600,2026-01-01T00:00:00Z",
    "1767225600.25,2026-01-01T00:00:00.250Z",
    "1767225600000,2026-01-01T00:00:00Z",
    "1767225600000000001,2026-01-01T00:00:00.000000001Z"
  })
  void readsEveryForm(String text, Instant expected) {
    assertThat(Times.parse(text, NOW)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "2026-01-01T00:00:00,no time zone",
    "2026-01-01,no time zone",
    "yesterday,not a time",
    "now-30,has no unit",
    "30m,not a time",
    "nowish,not a time",
    "2026-02-30T00:00:00Z,not a time",
    "20260101,not a time",
    "202601011200,not a time",
    "20260101120000,not a time",
    "30,not a time"
  })
  void refusesWithTheReason(String text, String reason) {
    assertThatThrownBy(() -> Times.parse(text, NOW)).hasMessageContaining(reason);
  }

  @Property(seed = "1", tries = 300)
  void everySpellingOfAnInstantAgrees(
      @ForAll @LongRange(min = 1_000_000_000L, max = 4_000_000_000L) long second,
      @ForAll @IntRange(min = -12, max = 14) int hours) {
    Instant time = Instant.ofEpochSecond(second);
    for (String text :
        List.of(
            "" + second,
            second + "000",
            second + "000000",
            second + "000000000",
            time.atOffset(ZoneOffset.ofHours(hours)).toString())) {
      assertThat(Times.parse(text, NOW)).as(text).isEqualTo(time);
    }
  }

  @Property(seed = "2", tries = 1000)
  void anyDateMathIsATimeOrAnInvalidArgument(
      @ForAll @Chars({'9', '1', '.', '-', '+', '/', 'd', 'M', 'y'}) @StringLength(max = 20)
          String steps) {
    try {
      assertThat(Times.parse("now" + steps, NOW).toString()).matches("\\d{4}-.*Z");
    } catch (Failure failure) {
      assertThat(failure.kind()).isEqualTo(Failure.Kind.INVALID_ARGUMENT);
    }
  }
}

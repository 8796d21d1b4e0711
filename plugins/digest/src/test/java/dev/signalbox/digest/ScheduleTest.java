package dev.signalbox.digest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.signalbox.digest.settings.Schedule;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleTest {
  private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

  @ParameterizedTest
  @CsvSource({
    "0 8 * * *, 2026-03-28T07:00:00Z, 2026-03-29T06:00:00Z",
    "30 2 * * *, 2026-03-29T01:10:00Z, 2026-03-29T01:30:00Z",
    "30 2 * * *, 2026-10-24T12:00:00Z, 2026-10-25T00:30:00Z",
    "30 2 * * *, 2026-10-25T00:30:00Z, 2026-10-26T01:30:00Z",
    "0 9 * * MON, 2026-01-06T00:00:00Z, 2026-01-12T08:00:00Z"
  })
  void followsTheWallClock(String cron, Instant from, Instant next) {
    assertThat(Schedule.parse("schedule", cron, BERLIN).after(from)).isEqualTo(next);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0 8 * *", "61 8 * * *", "0 8 31 2 *", ""})
  void refusesWhatWouldNeverRun(String cron) {
    assertThatThrownBy(() -> Schedule.parse("schedule", cron, BERLIN))
        .hasMessageStartingWith("schedule \"" + cron);
  }

  @Property(seed = "5", tries = 10)
  void aDailyScheduleRunsOnceEveryDayOfAYear(
      @ForAll @IntRange(max = 4) int hour, @ForAll @IntRange(max = 59) int minute) {
    Schedule schedule = Schedule.parse("schedule", minute + " " + hour + " * * *", BERLIN);
    LocalDate first = LocalDate.of(2026, 1, 1);
    assertThat(
            Stream.iterate(first.atStartOfDay(BERLIN).toInstant().minusMillis(1), schedule::after)
                .skip(1)
                .limit(365)
                .map(at -> LocalDate.ofInstant(at, BERLIN)))
        .containsExactlyElementsOf(first.datesUntil(first.plusYears(1)).toList());
  }
}

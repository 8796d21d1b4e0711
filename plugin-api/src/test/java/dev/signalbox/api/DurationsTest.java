package dev.signalbox.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DurationsTest {
  @ParameterizedTest
  @CsvSource({
    "500ms,PT0.5S",
    "90s,PT1M30S",
    "2h30m,PT150M",
    "1.5h,PT90M",
    "7d,P7D",
    "2w,P14D",
    "1M,P30D",
    "1y,P365D",
    "' 5m ',PT5M"
  })
  void readsEveryUnit(String text, Duration expected) {
    assertThat(Durations.parse(text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "300,has no unit",
    "5 minutes,is not a duration",
    "-5m,is not a duration",
    "'',is not a duration",
    "1h30,is not a duration",
    "5000y,is over"
  })
  void refusesWithTheReason(String text, String reason) {
    assertThatThrownBy(() -> Durations.parse(text))
        .hasMessageStartingWith("[invalid_argument]")
        .hasMessageContaining(reason);
  }

  @Property(seed = "1", tries = 300)
  void readsWhatItWrites(@ForAll @LongRange(max = 10_000_000_000_000L) long millis) {
    assertThat(Durations.parse(Durations.format(Duration.ofMillis(millis))).toMillis())
        .isEqualTo(millis);
  }

  @Property(seed = "2", tries = 500)
  void anyTextIsADurationOrAnInvalidArgument(
      @ForAll @Chars({'0', '9', '.', 'm', 's', 'y', 'h', '-', ' '}) @StringLength(max = 30)
          String text) {
    try {
      assertThat(Durations.parse(text).isNegative()).isFalse();
    } catch (Failure failure) {
      assertThat(failure.kind()).isEqualTo(Failure.Kind.INVALID_ARGUMENT);
    }
  }
}

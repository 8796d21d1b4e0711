package dev.signalbox.prometheus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.signalbox.api.Secret;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PromqlArgumentsTest {
  private static final Instant NOW = Instant.parse("2026-01-01T12:00:00Z");

  /** Gives each named option a valid value. */
  static PromqlArguments with(String query, String names) {
    List<String> given = List.of(names.split(" "));
    Secret secret = () -> "secret";
    return new PromqlArguments(
        query,
        given.contains("server") ? "http://prometheus" : null,
        given.contains("source") ? "prod" : null,
        given.contains("time") ? NOW : null,
        given.contains("start") ? NOW.minusSeconds(60) : null,
        given.contains("end") ? NOW.minusSeconds(90) : null,
        given.contains("since") ? Duration.ofHours(1) : null,
        given.contains("step") ? Duration.ZERO : null,
        PromqlArguments.Format.TABLE,
        given.contains("token") ? secret : null,
        given.contains("user") ? "ann" : null,
        given.contains("password") ? secret : null);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ' '|server|QUERY is empty
      up|server source|--server and --source
      up|time since|Only one of
      up|start since|Only one of
      up|since end|--end needs --start
      up|time step|--step needs a range
      up|since step|--step is zero
      up|source token|need --server
      up|server token user password|--token-file cannot
      up|server user|go together
      up|start end|is after --end
      """)
  void anOptionThatWouldBeIgnoredIsRefused(String query, String names, String part) {
    assertThatThrownBy(
            () -> {
              with(query, names).check();
              with(query, names).window(NOW);
            })
        .hasMessageStartingWith("[invalid_argument]")
        .hasMessageContaining(part);
  }

  @Test
  void sinceEndsOnTheLastWholeSecond() {
    assertThat(with("up", "since").window(NOW.plusMillis(700)))
        .hasToString("2026-01-01T11:00:00Z to 2026-01-01T12:00:00Z");
    assertThat(with("up", "time").window(NOW)).isNull();
  }
}

package dev.signalbox.investigate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.signalbox.api.Metrics;
import dev.signalbox.toolkit.series.Labels;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MatchTest {
  @Property(seed = "1", tries = 200)
  void aQuotedValueIsReadAsItWasWritten(
      @ForAll @Chars({'a', '"', '\'', '\\', ',', '{', '}', '=', ' ', 'é'}) String value) {
    assertThat(Match.parse("{a=" + Labels.quote(value) + ", b!~`\\d`,}").matchers())
        .containsExactly(
            new Metrics.Matcher("a", "=", value), new Metrics.Matcher("b", "!~", "\\d"));
  }

  @Test
  void anAbsentLabelFailsAMatchButIsAdmitted() {
    Match match = Match.parse("team=~'pay.*'");
    assertThat(
            List.of(
                match.matches(Map.of()),
                match.admits(Map.of()),
                match.admits(Map.of("team", "repay")),
                match.matches(Map.of("team", "payments"))))
        .containsExactly(false, true, false, true);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a",
        "a=b",
        "{a='b'",
        "a='b' c='d'",
        "{a='b'} or {c='d'}",
        "__name__='up'",
        "{'up'}",
        "{a='b'}[5m]",
        "{a='b'} offset 1h",
        "a='b",
        "a='b'} or {c='d'"
      })
  void anythingElseIsRefused(String text) {
    assertThatThrownBy(() -> Match.parse(text))
        .hasMessageContaining("not a list of label matchers");
  }
}

package dev.signalbox.toolkit.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.toolkit.series.Labels;
import java.time.Duration;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class ParserTest {
  @Property(seed = "1", tries = 300)
  void anyQuotedNameOrValueIsReadBack(
      @ForAll @StringLength(max = 12) String label,
      @ForAll @StringLength(max = 12) @Chars({'"', '\\', '#', '{', '}', '\n', 'n', '`', 'é', ','})
          String value) {
    var selector =
        (Expression.Selector)
            Parser.promql(
                    "m{ # a}\n"
                        + Labels.quote(label)
                        + "=~"
                        + Labels.quote(value)
                        + ",}[5m] offset 1d")
                .orElseThrow();
    assertThat(selector.matchers())
        .extracting(LabelMatcher::label)
        .containsExactly("__name__", label);
    assertThat(selector.matchers()).extracting(LabelMatcher::value).containsExactly("m", value);
    assertThat(selector.reach())
        .isEqualTo(new Reach(Duration.ofMinutes(5), Duration.ofDays(1), null));
  }

  @Property(seed = "2", tries = 3000)
  void whatParsesKeepsItsMeaningWhenWrittenOut(
      @ForAll
          @StringLength(max = 8)
          @Chars({'a', '1', '(', ')', '{', '}', '[', ']', '"', '-', '>', '@', ' ', '#', '|'})
          String text) {
    Parser.promql(text)
        .ifPresent(
            parsed ->
                assertThat(Parser.promql(parsed.text()).map(Expression::text))
                    .contains(parsed.text()));
    Parser.logql(text).ifPresent(parsed -> assertThat(Parser.logql(parsed.text())).isPresent());
  }

  @Test
  void aNegativeFilterAfterALabelComparesItAndElsewhereStartsAStage() {
    var selector =
        (Expression.Selector)
            Parser.logql("{a=\"b\"} != \"x\" | json != \"y\" | level != \"z\"").orElseThrow();
    assertThat(selector.stages())
        .map(Token::join)
        .containsExactly("!= \"x\"", "| json", "!= \"y\"", "| level != \"z\"");
  }
}

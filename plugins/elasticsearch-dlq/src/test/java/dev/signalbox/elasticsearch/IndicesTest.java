package dev.signalbox.elasticsearch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IndicesTest {
  private final Indices confined =
      new Indices("platform-*, audit, eu:logs-*, -platform-secret*", "unused");

  @Test
  void thePrefixGivesADefaultAndConfinesNobody() {
    assertThat(new Indices(null, "shop").choose(null)).isEqualTo("shop-*");
    assertThat(new Indices(null, "shop").choose(" other-* , -other-old*"))
        .isEqualTo("other-*,-other-old*");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "audit|audit",
        "platform-loans,audit|platform-loans,audit",
        "platform-s*|platform-s*,-platform-secret*",
        "eu:logs-a|eu:logs-a"
      })
  void whatLiesInsideIsSentWithTheSourcesExclusions(String index, String sent) {
    assertThat(confined.choose(index)).isEqualTo(sent);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "*",
        "platform*",
        "*platform-a",
        "audit*",
        "audit2",
        "audit,hr",
        "platform-secret-1",
        "platform-x:hr",
        "*:logs-a",
        ".ds-platform-a",
        "platform-*,-platform-a*,hr"
      })
  void whatReachesOutsideIsRefused(String index) {
    assertThatThrownBy(() -> confined.choose(index)).hasMessageStartingWith("[permission_denied]");
  }

  @Test
  void aStarDoesNotOpenHiddenIndices() {
    assertThat(new Indices("*", "").allows("logs")).isTrue();
    assertThat(new Indices("*", "").allows(".security")).isFalse();
  }

  @Property(seed = "3", tries = 20_000)
  void anAllowedPatternMatchesNoNameOutsideTheSources(
      @ForAll @Chars({'a', 'b', '*'}) @StringLength(min = 1, max = 4) String source,
      @ForAll @Chars({'a', 'b', '*'}) @StringLength(min = 1, max = 4) String asked,
      @ForAll @Chars({'a', 'b'}) @StringLength(min = 1, max = 5) String name) {
    Indices indices = new Indices(source, "");
    boolean inside = name.matches(source.replace("*", ".*"));
    assertThat(indices.allows(name)).isEqualTo(inside);
    assertThat(indices.allows(asked) && name.matches(asked.replace("*", ".*")) && !inside)
        .isFalse();
  }
}

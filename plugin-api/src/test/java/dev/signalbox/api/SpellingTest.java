package dev.signalbox.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpellingTest {
  private static final List<String> NAMES =
      List.of("query", "window", "step", "http_requests_total");

  @ParameterizedTest
  @CsvSource({"windw,window", "qeury,query", "STEP,step", "http_requests,http_requests_total"})
  void findsWhatWasMeant(String typed, String meant) {
    assertThat(Spelling.nearest(typed, NAMES, 1)).containsExactly(meant);
  }

  @Test
  void guessesNothingForAnUnrelatedWord() {
    assertThat(Spelling.didYouMean("colour", NAMES)).isEmpty();
  }
}

package dev.signalbox.host.bind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Range;
import dev.signalbox.api.Rest;
import dev.signalbox.api.Sparse;
import dev.signalbox.host.json.JsonText;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BinderTest {
  private static final Instant NOW = Instant.parse("2026-01-01T12:00:00Z");

  enum Order {
    NEWEST,
    OLDEST
  }

  record Span(Instant from, @Default("now") Instant to) {}

  record Search(
      @Doc("What to find") String query,
      @Default("50") @Range(max = 200) int limit,
      @Nullable Duration window,
      @Nullable Span timeRange,
      @Default("[]") List<String> match,
      @Default("newest") Order order) {}

  private static Search bind(String json) {
    return (Search)
        Binder.arguments(Shapes.struct(Search.class), (Map<?, ?>) JsonText.DEFAULT.read(json), NOW);
  }

  @Test
  void unambiguousSlipsAreAccepted() {
    Search clean =
        bind(
            """
        {"query": "up", "limit": 50, "time_range": {"from": "-30m"}, "match": ["{a=\\"b\\"}"]}""");
    assertThat(clean)
        .isEqualTo(
            new Search(
                "up",
                50,
                null,
                new Span(NOW.minusSeconds(1800), NOW),
                List.of("{a=\"b\"}"),
                Order.NEWEST));
    assertThat(
            bind(
                """
        {"query": "up", "limit": "50", "time_range": "{\\"from\\": \\"-30m\\"}", "match": "{a=\\"b\\"}", "order": "NEWEST"}"""))
        .isEqualTo(clean);
    assertThat(
            bind(
                """
        {"query": "up", "limit": null, "window": null, "time_range": {"from": 1767267000000}, "match": "[\\"{a=\\\\\\"b\\\\\\"}\\"]"}"""))
        .isEqualTo(clean);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {"query": "up", "windw": "6h"}                     | windw is not a known argument. Did you mean "window"? Valid: query, limit, window
      {}                                                 | query is missing. Add it: What to find.
      {"query": "up", "window": "300"}                   | window "300" has no unit
      {"query": "up", "window": 300}                     | window "300" has no unit
      {"query": "up", "limit": 201}                      | limit 201 is out of range. Give at least 1 and at most 200.
      {"query": "up", "limit": 1.5}                      | limit "1.5" is not a whole number
      {"query": "up", "limit": "1e999999999"}            | is not a whole number
      {"query": ["a", "b"]}                              | query is a list
      {"query": "up", "order": "new"}                    | Use one of: newest, oldest.
      {"query": "up", "time_range": {"form": "-1h"}}     | time_range.form is not a known argument. Did you mean "from"?
      {"query": "up", "time_range": {"from": "monday"}}  | time_range.from "monday" is not a time
      {"query": "up", "match": ["a", null]}              | match[1] is null
      """)
  void anErrorNamesTheArgumentAndTheCure(String json, String message) {
    assertThatThrownBy(() -> bind(json))
        .hasMessageStartingWith("[invalid_argument] ")
        .hasMessageContaining(message);
  }

  @Test
  void theSchemaStatesDefaultsAndTheTimeGrammar() {
    assertThat(JsonText.string(Schemas.input(Shapes.struct(Search.class).fields())))
        .contains(
            "\"limit\":{\"type\":\"integer\",\"default\":50,\"minimum\":1,\"maximum\":200}",
            "\"items\":{\"type\":\"string\"}",
            Times.HELP)
        .endsWith("\"required\":[\"query\"]}")
        .doesNotContain("null");
  }

  record Counts(
      long seriesTotal,
      @Sparse long seriesOmitted,
      @Nullable Integer alertsTotal,
      @Rest Map<String, Object> rest) {}

  @Test
  void lossKeysGoWhenZeroAndTotalsStay() {
    assertThat(Encoder.json(new Counts(0, 0, null, Map.of())))
        .isEqualTo("{\"series_total\":0,\"alerts_total\":null}");
    assertThat(Encoder.json(new Counts(3, 2, 1, Map.of("pod", "a"))))
        .isEqualTo("{\"series_total\":3,\"series_omitted\":2,\"alerts_total\":1,\"pod\":\"a\"}");
    assertThat(Encoder.json(new Counts(0, 0, null, Map.of("alerts_total", 9))))
        .contains("\"alerts_total\":null");
  }

  record Entry(long timeNanos, double value, @Nullable Entry causedBy) {}

  @Test
  void aReplyKeepsAllSixtyFourBitsAndMayHaveOtherKeys() {
    Entry entry =
        Binder.REPLIES.bind(
            Entry.class,
            JsonText.DEFAULT.read(
                """
        {"timeNanos": "1767225600000000001", "value": 1e-9, "other": [], "caused_by": {"time_nanos": 1767225600000000002, "value": 0}}"""));
    assertThat(entry)
        .isEqualTo(new Entry(1767225600000000001L, 1e-9, new Entry(1767225600000000002L, 0, null)));
  }

  @Test
  void emptyTextIsAbsentWhereItCouldBeNoValue() {
    assertThat(bind("{\"query\": \"\", \"limit\": \"\", \"window\": \"\", \"order\": \"\"}"))
        .isEqualTo(new Search("", 50, null, null, List.of(), Order.NEWEST));
  }
}

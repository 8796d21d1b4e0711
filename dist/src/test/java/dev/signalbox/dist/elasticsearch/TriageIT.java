package dev.signalbox.dist.elasticsearch;

import static dev.signalbox.dist.elasticsearch.Events.ago;
import static dev.signalbox.dist.elasticsearch.Events.error;
import static dev.signalbox.dist.elasticsearch.Events.info;
import static dev.signalbox.dist.elasticsearch.Events.uuid;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.elasticsearch.Events.Event;
import dev.signalbox.dist.elasticsearch.Events.Layout;
import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import dev.signalbox.dist.harness.RealElasticsearch;
import dev.signalbox.testkit.FakeUpstream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

@Tag(Programs.EXTERNAL)
@ParameterizedClass
@MethodSource("dev.signalbox.dist.elasticsearch.Engine#both")
record TriageIT(Engine engine) {
  private static final String INDEX = "triage-dynamic";
  private static final int HOUR = 3600;

  @BeforeAll
  static void store() {
    List<Event> events =
        new ArrayList<>(
            List.of(
                error(60, "Schema 7 is not known", "novel"),
                error(25 * HOUR, "Schema 6 is not known", "yesterday"),
                new Event(ago(90), "warn", "loans", "Schema 5 is not known", "survivor"),
                info(60, "All went well", "healthy"),
                error(60, "Bank answered with status 503", "503"),
                error(70, "Bank answered with status 404", "404"),
                error(300, "Cache miss on warm-up", "chain"),
                new Event(ago(62), "error", "ledger", "Deadlock on account 991", "chain"),
                new Event(ago(61), "error", "gateway", "Upstream call failed", "chain"),
                new Event(ago(61), "error", "gateway", "Request ended with status 500", "chain"),
                error(300, "Cache miss on warm-up", "caused"),
                error(60, "Max retries exceeded with url: /pay (Caused by SSLError)", "caused"),
                error(60, "requests.exceptions.Timeout: no reply", "lone word"),
                new Event(
                    ago(60),
                    "error",
                    "consumer",
                    "Moved message to the dead-letter topic",
                    "chain"),
                error(50, "Queue is closed", "anonymous"),
                error(55, "Queue is closed", null),
                error(56, "Queue is closed", null),
                new Event(ago(40), null, "loans", "ERROR could not open ledger 12", "unlevelled"),
                new Event(
                    ago(45), null, "loans", "ERROR could not open ledger 13", "unlevelled too")));
    IntStream.range(0, 27 * 26)
        .forEach(
            i ->
                events.add(
                    error(
                        30 + i * HOUR / 27,
                        "Rate for order " + uuid("o" + i) + " is stale by " + i + "ms",
                        "steady" + i)));
    IntStream.range(0, 51)
        .forEach(
            i ->
                events.add(
                    error(
                        3 * HOUR + i * 60,
                        "Connection to 10.0.0." + i + ":5432 refused",
                        "storm" + i)));
    IntStream.range(0, 60)
        .forEach(
            i -> events.add(error(10 + i, "Signature check failed on attempt " + i, "retried")));
    for (int i = 0; i < 2; i++) {
      events.add(
          error(
              20 + i,
              "Payment failed\njava.lang.IllegalStateException: card "
                  + i
                  + "77 expired\n\tat com.acme.Pay.run(Pay.java:"
                  + i
                  + "1)",
              "stack" + i));
    }
    for (RealElasticsearch server : RealElasticsearch.both()) {
      Layout.DYNAMIC.store(server, "triage", events);
    }
  }

  @BeforeAll
  static void storeOtherForms() {
    for (RealElasticsearch server : RealElasticsearch.both()) {
      server.load(
          "typed",
          Stream.of("Timeout", "Timeout", "Parse")
              .map(
                  kind ->
                      Map.of(
                          "@timestamp",
                          ago(30).toString(),
                          "level",
                          "ERROR",
                          "message",
                          "Unhandled exception",
                          "error",
                          Map.of("type", "com.acme." + kind + "Exception"),
                          "trace_id",
                          kind.equals("Parse") ? "parse" : uuid(kind + System.nanoTime()))));
      server.load(
          "structured",
          Stream.of("connection refused", "invalid body")
              .map(
                  cause ->
                      Map.of(
                          "@timestamp",
                          ago(30).toString(),
                          "level",
                          "error",
                          "msg",
                          "request failed",
                          "error",
                          cause,
                          "trace_id",
                          cause)));
      server.load(
          "sidecar",
          Stream.of(
              new Event(ago(61), "info", "proxy", "Forwarded the request", "novel").flat(),
              error(60, "Schema 7 is not known", "novel").flat()));
    }
  }

  private JsonNode triage(String trace) {
    return engine.call("triage_dead_letter", "index", INDEX, "trace_id", trace).structure();
  }

  private static String summary(JsonNode verdict) {
    return verdict.path("classification").asString()
        + " "
        + verdict.path("storm_window_count")
        + " "
        + verdict.path("count_24h");
  }

  @Test
  void aFirstOccurrenceIsNovel() {
    assertThat(triage("novel"))
        .isEqualTo(
            McpClient.JSON.valueToTree(
                Map.of(
                    "classification",
                    "novel",
                    "error_type",
                    "Schema <*> is not known",
                    "failing_service",
                    "loans",
                    "storm_window_count",
                    1,
                    "count_24h",
                    1,
                    "first_seen",
                    ago(60).toString(),
                    "last_seen",
                    ago(60).toString(),
                    "context",
                    "[" + ago(60) + "] [ERROR] [loans] Schema 7 is not known")));
  }

  @Test
  void steadyErrorsAreNotAStorm() {
    // Both ends of a window count, and one error falls on each.
    assertThat(summary(triage("steady0"))).isEqualTo("recurring 28 649");
  }

  @Test
  void fiftyOneTracesAreAStormEvenThreeHoursLater() {
    assertThat(summary(triage("storm0"))).isEqualTo("storm 51 51");
    assertThat(summary(triage("storm1"))).isEqualTo("recurring 50 50");
  }

  @Test
  void oneTraceRetriedSixtyTimesIsNoStorm() {
    assertThat(summary(triage("retried"))).isEqualTo("novel 1 1");
  }

  @Test
  void aLineWithoutAnIdIsOneTrace() {
    assertThat(summary(triage("anonymous"))).isEqualTo("recurring 3 3");
  }

  @Test
  void aLevelInTheMessageCounts() {
    assertThat(summary(triage("unlevelled"))).isEqualTo("recurring 2 2");
  }

  @Test
  void statusCodesAndErrorFieldsTellErrorsApart() {
    assertThat(summary(triage("503"))).isEqualTo("novel 1 1");
    JsonNode typed =
        engine.call("triage_dead_letter", "index", "typed", "trace_id", "parse").structure();
    assertThat(summary(typed)).isEqualTo("novel 1 1");
    assertThat(frequency("typed", typed.path("error_type").asString())).isEqualTo(1);
    assertThat(frequency("typed", "TimeoutException")).isEqualTo(2);
  }

  @Test
  void theErrorTypeOfAVerdictCanBeCountedFurther() {
    assertThat(frequency(INDEX, triage("steady0").path("error_type").asString()))
        .isEqualTo(27 * 26);
    assertThat(summary(triage("stack0"))).isEqualTo("recurring 2 2");
    assertThat(frequency(INDEX, triage("stack0").path("error_type").asString())).isEqualTo(2);
  }

  private int frequency(String index, String error) {
    return engine
        .call("get_error_frequency", "index", index, "error_type", error, "window", "7d")
        .structure()
        .path("count")
        .asInt();
  }

  @Test
  void theFailingServiceIsWhereTheChainBegan() {
    JsonNode verdict = triage("chain");
    assertThat(verdict.path("failing_service").asString()).isEqualTo("ledger");
    assertThat(verdict.path("error_type").asString()).isEqualTo("Deadlock on account <*>");
  }

  @Test
  void aLineThatGivesUpAndNamesTheCauseIsTheError() {
    assertThat(triage("caused").path("error_type").asString()).contains("SSLError");
  }

  @Test
  void aPlainErrorFieldTellsErrorsApart() {
    assertThat(
            summary(
                engine
                    .call("triage_dead_letter", "index", "structured", "trace_id", "invalid body")
                    .structure()))
        .isEqualTo("novel 1 1");
    assertThat(frequency("structured", "connection refused")).isEqualTo(1);
  }

  @Test
  void aClassNameOfOneWordIsFoundBehindItsPackage() {
    assertThat(frequency(INDEX, "Timeout")).isEqualTo(1);
  }

  @Test
  void aGivenErrorTypeIsCountedWhateverItsIds() {
    assertThat(
            summary(
                engine
                    .call(
                        "triage_dead_letter",
                        "index",
                        INDEX,
                        "trace_id",
                        "storm0",
                        "error_type",
                        "Connection to 10.0.0.0:5432 refused")
                    .structure()))
        .isEqualTo("storm 51 51");
    McpClient.Called typo =
        engine.call(
            "triage_dead_letter", "index", INDEX, "trace_id", "storm0", "error_type", "Conection");
    assertThat(summary(typo.structure())).isEqualTo("unknown 0 0");
    assertThat(typo.text()).contains("Check its spelling");
  }

  @Test
  void whatCouldNotBeSeenIsUnknown() {
    assertThat(summary(triage("healthy"))).isEqualTo("unknown null null");
    assertThat(summary(triage("no such trace"))).isEqualTo("unknown null null");
    for (String index : List.of("triage-dynamci", "traige-*")) {
      McpClient.Called mistyped =
          engine.call("triage_dead_letter", "index", index, "trace_id", "novel");
      assertThat(summary(mistyped.structure())).isEqualTo("unknown null null");
      assertThat(mistyped.text()).contains("\"incomplete\":[\"no_index\"]", "Nearest: triage-");
    }
  }

  @Test
  void otherSourcesAddToTheContextAndCannotSpoilTheClass() {
    String settings =
        "sources:\n  - %s\n  - %s\n  - {name: broken, type: elasticsearch, url: '%s'}"
            .formatted(
                engine.server().source("dlq", INDEX),
                engine.server().source("mesh", "sidecar"),
                new FakeUpstream().answer("/.*", 500, "text/plain", "down").url());
    try (McpClient client =
        new Product()
            .settings(settings)
            .variable("DLQ_RECURRING_MAX_COUNT", "4")
            .variable("DLQ_STORM_WINDOW", "10m")
            .stdio()) {
      McpClient.Called novel =
          client.call("triage_dead_letter", "source", "dlq", "trace_id", "novel");
      assertThat(summary(novel.structure())).isEqualTo("novel 1 1");
      assertThat(novel.structure().path("context").asString())
          .isEqualTo(
              "[%s] [INFO ] [proxy] Forwarded the request\n[%s] [ERROR] [loans] Schema 7 is not known"
                  .formatted(ago(61), ago(60)));
      assertThat(novel.text()).contains("context may lack lines of source \"broken\"");
      assertThat(
              summary(
                  client
                      .call("triage_dead_letter", "source", "dlq", "trace_id", "steady0")
                      .structure()))
          .isEqualTo("storm 5 649");
    }
  }
}

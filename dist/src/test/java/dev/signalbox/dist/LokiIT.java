package dev.signalbox.dist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockserver.model.HttpResponse.response;

import dev.signalbox.api.Coverage;
import dev.signalbox.api.Found;
import dev.signalbox.api.Logs;
import dev.signalbox.api.Window;
import dev.signalbox.dist.harness.Child;
import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import dev.signalbox.testkit.FakeUpstream;
import dev.signalbox.testkit.TestHost;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.mockserver.model.HttpRequest;
import tools.jackson.databind.JsonNode;

/**
 * The product against a fake that keeps Loki's rules of time and limit, and has logcli run every
 * pipeline.
 */
@Tag(Programs.EXTERNAL)
class LokiIT {
  private static final long START = TestHost.NOW.getEpochSecond() - 3000;
  private static final String ALL = "{app=\"shop\"}";

  private record Stored(long nanos, String text) {}

  /** 500 INFO lines in runs of equal time, one run longer than a page, after one FATAL. */
  private static final List<Stored> LINES =
      Stream.concat(
              Stream.of(
                  new Stored(
                      START * 1_000_000_000,
                      "FATAL disk is full trace=00f92f3577b34da6a3ce929d0e0e0001")),
              IntStream.range(0, 500)
                  .mapToObj(
                      i ->
                          new Stored(
                              (START + 5 * (i < 250 ? 1 : i / 7)) * 1_000_000_000,
                              "INFO served order " + i)))
          .toList();

  private static final FakeUpstream LOKI = new FakeUpstream();
  private static final AtomicInteger REQUESTS = new AtomicInteger();
  private static McpClient client;

  @BeforeAll
  static void start() {
    LOKI.server()
        .when(LOKI.at("/loki/api/v1/query_range"))
        .respond(request -> response().withBody(streams(request)));
    LOKI.answer(
        "/loki/api/v1/query",
        "{\"status\":\"success\",\"data\":{\"resultType\":\"vector\",\"result\":[]}}");
    client =
        new Product()
            .settings(
                "sources: [{name: logs, type: loki, url: '"
                    + LOKI.url()
                    + "', selector: '"
                    + ALL
                    + "'}]")
            .stdio();
  }

  @AfterAll
  static void stop() {
    client.close();
  }

  private static Child.Exit logcli(String query) {
    Path input = Programs.scratch("logcli").resolve("lines");
    Programs.unchecked(() -> Files.write(input, LINES.stream().map(Stored::text).toList()));
    return new Child(
            new ProcessBuilder(
                    Programs.path("conda/bin/logcli"),
                    "--stdin",
                    "query",
                    "-q",
                    "-o",
                    "raw",
                    "--limit=1000",
                    query)
                .redirectInput(input.toFile()),
            false)
        .exit();
  }

  private static String streams(HttpRequest request) {
    String query = request.getFirstQueryStringParameter("query");
    Child.Exit filtered = query.equals(ALL) ? null : logcli(query);
    if (filtered != null && filtered.status() != 0) {
      return filtered.err();
    }
    Set<String> passed =
        filtered == null ? null : filtered.out().lines().collect(Collectors.toSet());
    List<Stored> found =
        new ArrayList<>(
            LINES.stream()
                .filter(
                    line ->
                        (passed == null || passed.contains(line.text()))
                            && line.nanos()
                                >= Long.parseLong(request.getFirstQueryStringParameter("start"))
                            && line.nanos()
                                < Long.parseLong(request.getFirstQueryStringParameter("end")))
                .toList());
    // Lines of equal time come in another order for each request.
    Collections.shuffle(found, new Random(REQUESTS.incrementAndGet()));
    found.sort(
        Comparator.comparingLong(
            line ->
                request.getFirstQueryStringParameter("direction").equals("forward")
                    ? line.nanos()
                    : -line.nanos()));
    return McpClient.JSON.writeValueAsString(
        Map.of(
            "status",
            "success",
            "data",
            Map.of(
                "resultType",
                "streams",
                "result",
                List.of(
                    Map.of(
                        "stream",
                        Map.of("app", "shop"),
                        "values",
                        found.stream()
                            .limit(Long.parseLong(request.getFirstQueryStringParameter("limit")))
                            .map(line -> List.of(Long.toString(line.nanos()), line.text()))
                            .toList())))));
  }

  @Test
  void pagingThroughEqualTimesLosesAndRepeatsNothing() {
    List<String> seen = new ArrayList<>();
    McpClient.Called page =
        client.call("query_loki", "query", ALL, "end", TestHost.NOW.toString(), "limit", 100);
    assertThat(page.text())
        .contains("\"truncated\":true", "lines cover only")
        .doesNotContain("FATAL");
    for (int pages = 0; pages < 20; pages++) {
      page.structure().path("lines").forEach(line -> seen.add(line.path("line").asString()));
      JsonNode next = page.structure().path("next");
      if (next.isMissingNode()) {
        break;
      }
      page =
          client.call(
              "query_loki",
              "query",
              ALL,
              "limit",
              100,
              "end",
              next.path("end").asString(),
              "window",
              next.path("window").asString(),
              "skip",
              next.path("skip").asInt(0));
    }
    assertThat(seen).containsExactlyInAnyOrderElementsOf(LINES.stream().map(Stored::text).toList());
  }

  @Test
  void patternsShowTheOneFatalLineFirst() {
    JsonNode patterns =
        client.call("log_patterns", "end", TestHost.NOW.toString()).structure().path("patterns");
    assertThat(
            patterns
                .valueStream()
                .map(pattern -> pattern.path("level").asString() + pattern.path("count").asInt()))
        .containsExactly("FATAL1", "INFO500");
  }

  @Test
  void theFilterThatDropsEveryLineIsNamed() {
    Programs.await(
        "an explanation",
        Duration.ofSeconds(60),
        () ->
            client
                .call("query_loki", "query", ALL + " |= \"Disk\"", "end", TestHost.NOW.toString())
                .text()
                .contains("none passes `|= \"Disk\"`"));
  }

  @Test
  void theSieveKeepsItsShareInLokisOwnEngine() {
    BusyLoki busy = new BusyLoki(1000, i -> "INFO served order " + i, i -> START * 1000 + i);
    try (TestHost host =
        TestHost.with()
            .options("--plugins", Product.HOME.resolve("plugins").toString())
            .settings(
                "sources: [{name: logs, type: loki, url: '"
                    + busy.url()
                    + "', selector: '"
                    + ALL
                    + "'}]")
            .start()) {
      host.use(
          Logs.class,
          logs ->
              logs.sample(Logs.Filter.of(Window.ending(TestHost.NOW, Duration.ofHours(1))), 500));
    }
    // 42.5% of 501 lines is 213, and chance moves that by about 11.
    assertThat(logcli(busy.lastQuery()).out().lines().count()).isBetween(140L, 290L);
  }

  @Test
  void generatedQueriesRunInLokisOwnEngine() {
    Window window = Window.ending(TestHost.NOW, Duration.ofHours(1));
    Logs.Filter filter = new Logs.Filter(window, "| logfmt | drop pod # all", null);
    try (TestHost host =
        TestHost.with()
            .options("--plugins", Product.HOME.resolve("plugins").toString())
            .settings(
                "sources: [{name: logs, type: loki, url: '"
                    + LOKI.url()
                    + "', selector: '"
                    + ALL
                    + "'}]")
            .start()) {
      assertThat(
              host.use(
                      Logs.class,
                      logs -> logs.trace("00F92F3577B34DA6A3CE929D0E0E0001", window, 10))
                  .value())
          .extracting(Logs.Line::level)
          .containsExactly("FATAL");
      assertThat(host.use(Logs.class, logs -> logs.trace("49", window, 10)).value())
          .extracting(Logs.Line::message)
          .containsExactly("INFO served order 49");
      assertThat(host.use(Logs.class, logs -> logs.trace("\" or \".*", window, 10)).value())
          .isEmpty();
      assertThat(host.use(Logs.class, logs -> logs.errors(filter, 10)).value())
          .extracting(Logs.Line::level)
          .containsExactly("FATAL");
      assertThat(
              host.use(Logs.class, logs -> logs.errorsWithout(filter, List.of("disk is"), 10))
                  .orElseThrow()
                  .value())
          .isEmpty();
      Found<List<Logs.Line>> sample =
          host.use(Logs.class, logs -> logs.sample(Logs.Filter.of(window), 120));
      assertThat(sample.coverage().gaps())
          .containsExactly(Coverage.Gap.SAMPLED, Coverage.Gap.PARTIAL);
      assertThat(sample.value())
          .hasSizeLessThanOrEqualTo(120)
          .anyMatch(line -> line.time().getEpochSecond() <= START + 300)
          .anyMatch(line -> line.time().getEpochSecond() > START + 300);
      host.use(Logs.class, logs -> logs.count(filter));
    }
    // It parses a metric query before it declines to run it.
    assertThat(logcli(LOKI.requests().getLast().getFirstQueryStringParameter("query")).err())
        .contains("metrics Query: not supported");
  }
}

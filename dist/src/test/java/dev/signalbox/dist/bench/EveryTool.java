package dev.signalbox.dist.bench;

import com.sun.net.httpserver.HttpServer;
import dev.signalbox.dist.harness.Child;
import dev.signalbox.dist.harness.Fleet;
import dev.signalbox.dist.harness.HttpClient;
import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import dev.signalbox.dist.harness.RealElasticsearch;
import dev.signalbox.dist.harness.RealPrometheus;
import dev.signalbox.host.json.JsonText;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;

/**
 * Times each reading tool on every transport, beside its own upstream requests sent directly one
 * after another. A recording proxy learns those requests. An argument picks the tools that contain
 * it.
 */
public final class EveryTool {
  private record Case(String input, String tool, Object... arguments) {}

  private record Sent(String method, String url, String type, byte[] body) {}

  private static final String WEEK = "{\"from\":\"-7d\",\"to\":\"now\"}";
  private static final String FLEET = "{job=\"fleet\"}";
  private static final List<Case> CASES =
      List.of(
          new Case("5 series", "prometheus_query", "query", "up{service=\"cart\"}"),
          new Case("2,000 series", "prometheus_query", "query", FLEET),
          new Case("5 series, 1 h", "prometheus_query_range", "query", "workers{service=\"cart\"}"),
          new Case("2,000 series, 1 h", "prometheus_query_range", "query", FLEET),
          new Case("5 series", "query_prometheus", "query", "up{service=\"cart\"}"),
          new Case("2,000 series, 1 h", "query_prometheus", "query", FLEET, "window", "1h"),
          new Case("5 series", "prometheus_series", "match", "up{service=\"cart\"}"),
          new Case("2,000 series", "prometheus_series", "match", FLEET),
          new Case("all names", "prometheus_search_metrics", "pattern", "."),
          new Case("100 values", "prometheus_label_values", "label", "pod"),
          new Case("none", "prometheus_targets"),
          new Case("none", "get_active_alerts"),
          new Case("6 h", "get_alert_history", "start", "-6h"),
          new Case("20 series, 1 h", "query_metrics", "source", "metrics"),
          new Case("2,000 series", "what_changed", "source", "metrics"),
          new Case("5 lines", "search_logs", "index", "logs", "trace_id", "t7", "time_range", WEEK),
          new Case(
              "5,000 lines",
              "search_logs",
              "index",
              "logs",
              "trace_id",
              "long",
              "time_range",
              WEEK),
          new Case(
              "5 lines",
              "get_trace_context",
              "index",
              "logs",
              "trace_id",
              "t7",
              "time_range",
              WEEK),
          new Case(
              "5,000 lines",
              "get_trace_context",
              "index",
              "logs",
              "trace_id",
              "long",
              "time_range",
              WEEK),
          new Case(
              "10,000 hits",
              "get_error_frequency",
              "index",
              "logs",
              "error_type",
              "pool exhausted",
              "window",
              "24h"),
          new Case("a storm", "triage_dead_letter", "trace_id", "t7"),
          new Case("10,000 hits", "elasticsearch_search", "query", "level:ERROR"),
          new Case("one index", "elasticsearch_fields"),
          new Case("50,000 documents", "log_patterns", "source", "search"),
          new Case("5 lines", "query_loki", "query", "{app=\"small\"}"),
          new Case("200 lines", "query_loki", "query", "{app=\"large\"}", "limit", 200),
          new Case(
              "2 series", "loki_query_metrics", "query", "count_over_time({app=\"small\"}[1m])"),
          new Case(
              "500 series", "loki_query_metrics", "query", "count_over_time({app=\"large\"}[1m])"),
          new Case("10 values", "loki_label_values", "label", "small"),
          new Case("50,000 values", "loki_label_values", "label", "large"),
          new Case("3 traces", "tempo_search_traces", "query", "{}"),
          new Case("50,000 values", "tempo_tag_values", "tag", "span.large"),
          new Case("10 spans", "tempo_get_trace", "trace_id", "a1"),
          new Case("10,000 spans", "tempo_get_trace", "trace_id", "ffff"),
          new Case("4 sources", "list_sources"),
          new Case("4 sources", "get_source_health"),
          new Case("no archive", "get_latest_digest"),
          new Case("no archive", "list_reports"));

  private EveryTool() {}

  public static void main(String[] only) throws Exception {
    RealElasticsearch search = RealElasticsearch.openSearch();
    Instant now = Instant.now();
    search.load(
        "logs",
        IntStream.range(0, 50_000)
            .mapToObj(
                i ->
                    Map.of(
                        "@timestamp",
                        now.minusMillis(2_000_000 - 30L * i).toString(),
                        "service",
                        "app" + i % 9,
                        "trace_id",
                        i >= 45_000 ? "long" : "t" + i / 5,
                        "level",
                        i % 5 == 4 ? "ERROR" : "INFO",
                        "message",
                        i % 5 == 4
                            ? "pool exhausted after " + i + "ms"
                            : "order " + i + " accepted")));
    HttpServer standIns = new StandIns().start();
    Queue<Sent> recorded = new ConcurrentLinkedQueue<>();
    try (RealPrometheus prometheus =
        RealPrometheus.start(new Fleet(now.plusSeconds(900).truncatedTo(ChronoUnit.MINUTES), 1))) {
      List<String> urls =
          List.of(
              prometheus.url(),
              search.url(),
              "http://127.0.0.1:" + standIns.getAddress().getPort());
      HttpServer proxy = recorder(urls, recorded);
      Product product = product(urls);
      try (McpClient watched =
              product(
                      IntStream.range(0, 3)
                          .mapToObj(
                              i -> "http://127.0.0.1:" + proxy.getAddress().getPort() + "/" + i)
                          .toList())
                  .stdio();
          Child piped = new Child(product.command("stdio"), true);
          HttpClient served = product.serve()) {
        Driver stdio = new Driver.Piped(piped);
        Driver http = new Driver.Web(served.url() + "/mcp", Product.TOKEN, false);
        System.out.println(
            "| Tool | Input | Requests | Direct | stdio | HTTP | Command |\n|---|---|--:|--:|--:|--:|--:|");
        for (Case one :
            CASES.stream()
                .filter(each -> only.length == 0 || each.tool().contains(only[0]))
                .toList()) {
          recorded.clear();
          watched.call(one.tool(), one.arguments());
          String params = Peers.params(one.tool(), one.arguments());
          List<Double> warm =
              time(
                  List.of(
                      () -> recorded.stream().mapToInt(sent -> send(sent).body().length).sum(),
                      () -> stdio.call(params),
                      () -> http.call(params)));
          List<String> words = new ArrayList<>(List.of("call", one.tool()));
          JsonText.object(one.arguments()).forEach((name, value) -> words.add(name + "=" + value));
          double command =
              millis(
                  () ->
                      Driver.checked(
                          product.run(words.toArray(String[]::new)).status() == 0
                              ? "\"result\""
                              : null));
          System.out.printf(
              "| `%s` | %s | %d | %.1f | %.1f | %.1f | %.0f |%n",
              one.tool(),
              one.input(),
              recorded.size(),
              warm.get(0),
              warm.get(1),
              warm.get(2),
              command);
        }
      }
    }
    System.exit(0);
  }

  private static Product product(List<String> urls) {
    return new Product()
        .settings(
            """
        sources:
          - {name: metrics, type: prometheus, url: '%1$s', queries: [{name: errors, query: '%4$s'}]}
          - {name: search, type: elasticsearch, url: '%2$s', index: logs}
          - {name: lines, type: loki, url: '%3$s'}
          - {name: traces, type: tempo, url: '%3$s'}
        """
                .formatted(urls.get(0), urls.get(1), urls.get(2), Fleet.ERROR_RATIO));
  }

  /** The median of each, over the later half of interleaved rounds that take about two seconds. */
  private static List<Double> time(List<Callable<?>> works) throws Exception {
    List<List<Double>> times = works.stream().<List<Double>>map(_ -> new ArrayList<>()).toList();
    for (long end = System.nanoTime() + 2_000_000_000L;
        times.getFirst().size() < 10 || System.nanoTime() < end; ) {
      for (int i = 0; i < works.size(); i++) {
        times.get(i).add(millis(works.get(i)));
      }
    }
    return times.stream()
        .map(all -> Peers.median(all.subList(all.size() / 2, all.size())))
        .toList();
  }

  private static double millis(Callable<?> work) throws Exception {
    long start = System.nanoTime();
    work.call();
    return (System.nanoTime() - start) / 1e6;
  }

  private record Got(int status, byte[] body) {}

  private static Got send(Sent sent) {
    return Programs.unchecked(
        () -> {
          HttpURLConnection connection =
              (HttpURLConnection) URI.create(sent.url()).toURL().openConnection();
          connection.setRequestMethod(sent.method());
          connection.setRequestProperty("Accept", "application/json");
          if (sent.body().length > 0) {
            connection.setRequestProperty("Content-Type", sent.type());
            connection.setDoOutput(true);
            connection.getOutputStream().write(sent.body());
          }
          try (InputStream body =
              connection.getResponseCode() < 400
                  ? connection.getInputStream()
                  : connection.getErrorStream()) {
            return new Got(
                connection.getResponseCode(), body == null ? new byte[0] : body.readAllBytes());
          }
        });
  }

  /** Passes {@code /N/…} on to the Nth URL. */
  private static HttpServer recorder(List<String> urls, Queue<Sent> recorded) throws IOException {
    return StandIns.serve(
        exchange -> {
          try (exchange) {
            String target = exchange.getRequestURI().toString();
            Sent sent =
                new Sent(
                    exchange.getRequestMethod(),
                    urls.get(target.charAt(1) - '0') + target.substring(2),
                    exchange.getRequestHeaders().getFirst("Content-Type"),
                    exchange.getRequestBody().readAllBytes());
            recorded.add(sent);
            Got got = send(sent);
            exchange.sendResponseHeaders(got.status(), 0);
            exchange.getResponseBody().write(got.body());
          }
        });
  }
}

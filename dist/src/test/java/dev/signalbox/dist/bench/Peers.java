package dev.signalbox.dist.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.signalbox.dist.harness.Child;
import dev.signalbox.dist.harness.Fleet;
import dev.signalbox.dist.harness.HttpClient;
import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import dev.signalbox.dist.harness.RealPrometheus;
import dev.signalbox.host.json.JsonText;
import java.io.File;
import java.net.NetworkInterface;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Signalbox beside other MCP servers, against one real Prometheus, in one run. Arguments pick
 * parts.
 */
public final class Peers {
  private static final String SMALL = "up{service=\"cart\"}";
  private static final String LARGE = "{job=\"fleet\"}";
  private static final Duration WARM = Duration.ofSeconds(15);
  private static final Duration ROUND = Duration.ofSeconds(2);

  private record Server(
      String name,
      Supplier<ProcessBuilder> stdio,
      IntFunction<ProcessBuilder> http,
      String small,
      BiFunction<String, String, String> range) {}

  private final Fleet fleet =
      new Fleet(Instant.now().plusSeconds(600).truncatedTo(ChronoUnit.MINUTES), 1);
  private final RealPrometheus prometheus = RealPrometheus.start(fleet);
  private final List<Server> servers;

  private Peers() {
    Product product =
        new Product()
            .variable("PROMETHEUS_URL", prometheus.url())
            .variable("SIGNALBOX_TOKEN", Product.TOKEN);
    String go =
        Programs.path(
            "peers/node_modules/mcp-prometheus-linux-amd64/bin/mcp-prometheus-linux-amd64");
    BiFunction<String, String, String> range =
        (query, step) ->
            params(
                "prometheus_query_range",
                "query",
                query,
                "step",
                step,
                "start",
                Instant.now().minus(Duration.ofHours(6)).truncatedTo(ChronoUnit.SECONDS).toString(),
                "end",
                Instant.now().truncatedTo(ChronoUnit.SECONDS).toString());
    servers =
        List.of(
            new Server(
                "Signalbox",
                () -> product.command("stdio"),
                port -> product.command("serve", "--addr", "127.0.0.1:" + port),
                params("prometheus_query", "query", SMALL),
                range),
            new Server(
                "Go peer",
                () -> peer(go, "--url", prometheus.url()),
                port -> peer(go, "--url", prometheus.url(), "--port", "" + port),
                params("query", "promql", SMALL),
                (query, step) ->
                    params("queryRange", "promql", query, "duration", "6h", "step", step)),
            new Server(
                "Node peer",
                () -> node("prometheus-mcp", "stdio"),
                null,
                params("prometheus_query", "query", SMALL),
                range));
  }

  public static void main(String[] parts) throws Exception {
    if (NetworkInterface.networkInterfaces()
        .anyMatch(
            found ->
                !Programs.unchecked(found::isLoopback)
                    && found.inetAddresses().findAny().isPresent())) {
      throw new IllegalStateException(
          "The Go peer listens on every interface, so run this through dist/bench, which leaves only loopback.");
    }
    Peers peers = new Peers();
    List<String> chosen =
        parts.length == 0 ? List.of("cold", "stdio", "http", "large", "broke") : List.of(parts);
    try (RealPrometheus _ = peers.prometheus) {
      System.out.println("| Work | Server | Result |\n|---|---|---|");
      for (String part : chosen) {
        switch (part) {
          case "cold" -> peers.cold();
          case "stdio", "http" -> peers.small(part);
          case "large" -> peers.large();
          default -> peers.broke();
        }
      }
    }
  }

  private void cold() throws Exception {
    // Elastic's server has no cluster here, so its first answer is an error, which only flatters
    // it.
    Server elastic =
        new Server(
            "Elastic's server",
            () -> node("mcp-server-elasticsearch"),
            null,
            params("list_indices", "indexPattern", "*"),
            null);
    Map<String, List<Double>> times = new LinkedHashMap<>();
    for (int round = 0; round < 15; round++) {
      for (Server server : Stream.concat(servers.stream(), Stream.of(elastic)).toList()) {
        ProcessBuilder command = server.stdio().get();
        long start = System.nanoTime();
        try (Child child = new Child(command, true)) {
          Driver driver = new Driver.Piped(child);
          Driver.checked(driver.ask("tools/list", "{}"));
          String answer = driver.ask("tools/call", server.small());
          times
              .computeIfAbsent(server.name(), _ -> new ArrayList<>())
              .add((System.nanoTime() - start) / 1e6);
          Driver.checked(server == elastic ? "\"result\"" : answer);
        }
      }
    }
    times.forEach((name, all) -> row("Spawn to first answer", name, "%.0f ms", median(all)));
  }

  private void small(String transport) throws Exception {
    List<Child> children = new ArrayList<>();
    Map<Server, Driver> drivers = new LinkedHashMap<>();
    for (Server server : servers) {
      if (transport.equals("stdio")) {
        children.add(new Child(server.stdio().get(), true));
        drivers.put(server, new Driver.Piped(children.getLast()));
      } else if (server.http() != null) {
        int port = Programs.freePort();
        children.add(new Child(server.http().apply(port), false));
        Programs.await(
            server.name(),
            Duration.ofSeconds(30),
            () ->
                drivers.put(
                        server,
                        new Driver.Web("http://127.0.0.1:" + port + "/mcp", Product.TOKEN, false))
                    == null);
      }
    }
    for (boolean gzip : transport.equals("http") ? List.of(false, true) : List.<Boolean>of()) {
      drivers.put(
          new Server(gzip ? "Plain GETs, gzip" : "Plain GETs", null, null, "{}", null),
          new Driver.Web(
              prometheus.url() + "/api/v1/query?query=" + URLEncoder.encode(SMALL, UTF_8),
              null,
              gzip));
    }
    Map<String, List<Double>> rates = new LinkedHashMap<>();
    Map<String, List<Double>> times = new LinkedHashMap<>();
    for (int round = -1; round < 3; round++) {
      for (Map.Entry<Server, Driver> entry : drivers.entrySet()) {
        Server server = entry.getKey();
        long answered =
            entry
                .getValue()
                .load(server.small(), 16, round < 0 && server.stdio() != null ? WARM : ROUND);
        for (int i = 0; i < 500; i++) {
          long start = System.nanoTime();
          entry.getValue().call(server.small());
          times
              .computeIfAbsent(server.name(), _ -> new ArrayList<>())
              .add((System.nanoTime() - start) / 1e6);
        }
        rates
            .computeIfAbsent(server.name(), _ -> new ArrayList<>())
            .add((double) answered / ROUND.toSeconds());
      }
      if (round < 0) {
        rates.clear();
        times.clear();
      }
    }
    rates.forEach(
        (name, all) ->
            row("Small query, 16 in flight, " + transport, name, "%.0f calls/s", median(all)));
    times.forEach(
        (name, all) ->
            row("Small query, one at a time, " + transport, name, "%.3f ms", median(all)));
    children.forEach(Child::close);
  }

  private void large() throws Exception {
    for (Server server : servers) {
      once("2,000 series over 6 h at 30 s", server, LARGE);
    }
    String url =
        prometheus.url()
            + "/api/v1/query_range?step=30&start="
            + (Instant.now().getEpochSecond() - 21_600)
            + "&end="
            + Instant.now().getEpochSecond()
            + "&query="
            + URLEncoder.encode(LARGE, UTF_8);
    Driver plain = new Driver.Web(url, null, false);
    List<Double> times = new ArrayList<>();
    for (int round = 0; round < 3; round++) {
      long start = System.nanoTime();
      plain.call("{}");
      times.add((System.nanoTime() - start) / 1e9);
    }
    row("2,000 series over 6 h at 30 s", "Plain GET", "%.2f s", median(times));
    tenfold(url);
  }

  /**
   * The real reply with its series ten times over, from a stand-in, since only memory is in
   * question.
   */
  private void tenfold(String url) throws Exception {
    String reply = HttpClient.fetch("GET", url, null).body();
    int first = reply.indexOf("[{") + 1;
    byte[] series = reply.substring(first, reply.lastIndexOf("]}}")).getBytes(UTF_8);
    HttpServer standIn =
        StandIns.serve(
            exchange -> {
              try (exchange) {
                exchange.sendResponseHeaders(200, first + 10L * series.length + 9 + 3);
                for (int copy = 0; copy < 10; copy++) {
                  exchange
                      .getResponseBody()
                      .write((copy == 0 ? reply.substring(0, first) : ",").getBytes(UTF_8));
                  for (int at = 0; at < series.length; at += 1 << 16) {
                    exchange
                        .getResponseBody()
                        .write(series, at, Math.min(1 << 16, series.length - at));
                  }
                }
                exchange.getResponseBody().write("]}}".getBytes(UTF_8));
              }
            });
    Product product =
        new Product()
            .variable("PROMETHEUS_URL", "http://127.0.0.1:" + standIn.getAddress().getPort());
    once(
        "20,000 series",
        new Server(
            "Signalbox", () -> product.command("stdio"), null, null, servers.getFirst().range()),
        LARGE);
    standIn.stop(0);
  }

  /** The first call of a new process, which is the slow case for a JVM. */
  private void once(String work, Server server, String query) throws Exception {
    List<Double> times = new ArrayList<>();
    List<Double> memory = new ArrayList<>();
    int bytes = 0;
    for (int round = 0; round < 3; round++) {
      try (Child child = new Child(server.stdio().get(), true)) {
        Driver driver = new Driver.Piped(child);
        long start = System.nanoTime();
        bytes = driver.call(server.range().apply(query, "30s")).length();
        times.add((System.nanoTime() - start) / 1e9);
        memory.add((double) child.peakMegabytes());
      }
    }
    row(
        work,
        server.name(),
        "%.2f s, %.0f MB resident, %,d bytes",
        median(times),
        median(memory),
        bytes);
  }

  private void broke() throws Exception {
    for (Server server : servers) {
      try (Child child = new Child(server.stdio().get(), true)) {
        String text =
            new McpClient.Called(
                    McpClient.JSON
                        .readTree(
                            new Driver.Piped(child)
                                .call(server.range().apply(Fleet.ERROR_RATIO, "1m")))
                        .get("result"))
                .text();
        Path file = Files.writeString(Programs.scratch("answer").resolve("text"), text);
        String tokens =
            new Child(
                    peer(
                            Programs.path("conda/bin/node"),
                            "-p",
                            "require('gpt-tokenizer').encode(fs.readFileSync(process.argv[1], 'utf8')).length",
                            file.toString())
                        .directory(new File(Programs.path("peers"))),
                    false)
                .exit()
                .out()
                .strip();
        String first = text.replaceFirst("(?s).*?service\"?[=:] ?\"(\\w+)\".*", "$1");
        row(
            "Which service broke?",
            server.name(),
            "%s tokens, %,d bytes, %s first",
            tokens,
            text.length(),
            first.length() > 20 ? "?" : first);
      }
    }
  }

  private ProcessBuilder node(String program, String... arguments) {
    return peer(
        Stream.concat(
                Stream.of(
                    Programs.path("conda/bin/node"),
                    Programs.path("peers/node_modules/.bin/" + program)),
                Stream.of(arguments))
            .toArray(String[]::new));
  }

  private ProcessBuilder peer(String... command) {
    return new Product()
        .variable("PROMETHEUS_URL", prometheus.url())
        .variable("ES_URL", prometheus.url())
        .variable("ES_VERSION", "8")
        .variable("OTEL_SDK_DISABLED", "true")
        .command()
        .command(command);
  }

  static String params(String tool, Object... arguments) {
    return JsonText.string(JsonText.object("name", tool, "arguments", JsonText.object(arguments)));
  }

  static double median(List<Double> values) {
    return values.stream().sorted().toList().get(values.size() / 2);
  }

  private static void row(String work, String server, String format, Object... values) {
    System.out.println("| " + work + " | " + server + " | " + format.formatted(values) + " |");
  }
}

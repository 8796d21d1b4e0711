package dev.signalbox.dist;

import static org.mockserver.model.HttpResponse.response;

import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.testkit.FakeUpstream;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mockserver.model.HttpRequest;

/**
 * A Loki of one stream, oldest line first, that can count, pick error lines, leave out a phrase and
 * sift.
 */
final class BusyLoki {
  private static final Pattern SIEVE = Pattern.compile("\\$x \\$x\\) (\\d+)\\) (\\d+)");
  private static final Pattern WITHOUT = Pattern.compile(" != \"([^\"]+)\"");

  private record Stored(long nanos, String text) {}

  private final FakeUpstream upstream = new FakeUpstream();
  private final List<Stored> lines;

  BusyLoki(int count, IntFunction<String> text, IntToLongFunction millis) {
    lines =
        IntStream.range(0, count)
            .mapToObj(i -> new Stored(millis.applyAsLong(i) * 1_000_000, text.apply(i)))
            .toList();
    upstream
        .server()
        .when(upstream.at("/loki/api/v1/query_range"))
        .respond(request -> response(range(request)));
    upstream
        .server()
        .when(upstream.at("/loki/api/v1/query"))
        .respond(
            request ->
                response(
                    result(
                        "vector",
                        Map.of(
                            "metric",
                            Map.of(),
                            "value",
                            List.of(1, Long.toString(matching(request).count()))))));
    upstream.answer("/loki/api/v1/index/stats", "{\"bytes\":1}");
  }

  static String result(String type, Object... results) {
    return McpClient.JSON.writeValueAsString(
        Map.of("status", "success", "data", Map.of("resultType", type, "result", results)));
  }

  String url() {
    return upstream.url();
  }

  String lastQuery() {
    return upstream.requests().getLast().getFirstQueryStringParameter("query");
  }

  private String range(HttpRequest request) {
    long start = Long.parseLong(request.getFirstQueryStringParameter("start"));
    long end = Long.parseLong(request.getFirstQueryStringParameter("end"));
    return result(
        "streams",
        Map.of(
            "stream",
            Map.of("app", "shop"),
            "values",
            matching(request)
                .filter(line -> line.nanos() >= start && line.nanos() < end)
                .limit(Long.parseLong(request.getFirstQueryStringParameter("limit")))
                .map(line -> List.of(Long.toString(line.nanos()), line.text()))
                .toList()));
  }

  private Stream<Stored> matching(HttpRequest request) {
    String query = request.getFirstQueryStringParameter("query");
    if (query.contains("detected_level=~") || query.contains("(?i)fatal")) {
      return Stream.empty();
    }
    Stream<Stored> found =
        lines.reversed().stream()
            .filter(line -> !query.contains("|~") || line.text().startsWith("ERROR"));
    for (String phrase : WITHOUT.matcher(query).results().map(match -> match.group(1)).toList()) {
      found = found.filter(line -> !line.text().contains(phrase));
    }
    Matcher sieve = SIEVE.matcher(query);
    if (!sieve.find()) {
      return found;
    }
    long prime = Long.parseLong(sieve.group(1));
    long below = Long.parseLong(sieve.group(2));
    return found.filter(
        line -> {
          long x = (line.nanos() + line.text().length()) % prime;
          return x * x % prime < below;
        });
  }
}

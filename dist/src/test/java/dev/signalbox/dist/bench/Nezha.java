package dev.signalbox.dist.bench;

import static dev.signalbox.dist.harness.Programs.unchecked;

import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.RealPrometheus;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * what_changed on the CPU and network faults of the Nezha data set: {@code dist/bench Nezha FOLDER
 * [MINUTES]}. The folder holds one folder a day. Each window runs from a minute before a fault to
 * MINUTES (5) after it. Each case's rank goes to stderr.
 */
public final class Nezha {
  private record Fault(String day, Instant time, String service, String type) {}

  private record Ranked(Fault fault, int rank) {}

  private Nezha() {}

  public static void main(String[] arguments) {
    List<Path> days =
        list(Path.of(arguments[0])).stream()
            .filter(day -> Files.isDirectory(day.resolve("metric")))
            .toList();
    int minutes = arguments.length > 1 ? Integer.parseInt(arguments[1]) : 5;
    try (RealPrometheus prometheus =
            RealPrometheus.start(
                out -> {
                  for (Path day : days) {
                    write(day, out);
                  }
                });
        McpClient client = new Product().variable("PROMETHEUS_URL", prometheus.url()).stdio()) {
      System.out.println(
          "| Day | Series | Faults | Cases | First | In the first three |\n|---|---|---|---|---|---|");
      for (Path day : days) {
        for (boolean calls : Files.exists(calls(day)) ? List.of(false, true) : List.of(false)) {
          List<Ranked> ranks =
              faults(day).stream().map(fault -> rank(client, fault, minutes, calls)).toList();
          for (String type : List.of("cpu", "network", "")) {
            List<Ranked> some =
                ranks.stream().filter(ranked -> ranked.fault().type().startsWith(type)).toList();
            if (!some.isEmpty()) {
              System.out.printf(
                  "| %s | %s | %s | %d | %d | %d |%n",
                  day.getFileName(),
                  calls ? "pods and calls" : "pods",
                  type.isEmpty() ? "all" : type,
                  some.size(),
                  some.stream().filter(ranked -> ranked.rank() == 1).count(),
                  some.stream().filter(ranked -> ranked.rank() >= 1 && ranked.rank() <= 3).count());
            }
          }
        }
      }
    }
  }

  private static Ranked rank(McpClient client, Fault fault, int minutes, boolean calls) {
    McpClient.Called answer =
        client.call(
            "what_changed",
            "start",
            fault.time().minusSeconds(60).toString(),
            "end",
            fault.time().plusSeconds(60L * minutes).toString(),
            "match",
            calls ? null : "{destination=\"\"}");
    if (answer.isError()) {
      throw new AssertionError(answer.text());
    }
    List<String> names =
        answer
            .structure()
            .path("suspects")
            .valueStream()
            .map(suspect -> suspect.path("name").asString())
            .toList();
    int rank = names.indexOf(fault.service()) + 1;
    System.err.println(fault + (calls ? " with calls: " : ": ") + rank + " of " + names);
    return new Ranked(fault, rank);
  }

  private static List<Fault> faults(Path day) {
    return McpClient.JSON
        .readTree(day.resolve(day.getFileName() + "-fault_list.json"))
        .valueStream()
        .flatMap(hour -> hour.valueStream())
        .map(
            fault ->
                new Fault(
                    day.getFileName().toString(),
                    time(fault.path("inject_time").asString()),
                    service(fault.path("inject_pod").asString()),
                    fault.path("inject_type").asString()))
        .filter(fault -> fault.type().matches("(cpu|network).*"))
        .toList();
  }

  /**
   * The median latency of each call, as its caller saw it, in columns named caller_callee. Not
   * every day has it.
   */
  private static Path calls(Path day) {
    return day.resolve("metric/source_50.csv");
  }

  /** Every column becomes a gauge under its own name. */
  private static void write(Path day, Writer out) throws IOException {
    for (Path file : list(day.resolve("metric"))) {
      if (file.toString().endsWith("_metric.csv")) {
        String pod = file.getFileName().toString().replace("_metric.csv", "");
        write(
            file,
            3,
            column ->
                column.replaceAll("\\W+", "_").replaceAll("_$", "")
                    + "{service=\""
                    + service(pod)
                    + "\",pod=\""
                    + pod
                    + "\"}",
            out);
      } else if (file.equals(calls(day))) {
        write(
            file,
            2,
            column ->
                "call_latency_p50{service=\"" + column.replace("_", "\",destination=\"") + "\"}",
            out);
      }
    }
  }

  private static void write(Path file, int firstColumn, UnaryOperator<String> series, Writer out)
      throws IOException {
    List<String[]> rows =
        Files.readAllLines(file).stream().map(line -> line.split(",", -1)).toList();
    for (int column = firstColumn; column < rows.getFirst().length; column++) {
      String name = series.apply(rows.getFirst()[column]);
      long last = 0;
      for (String[] row : rows.subList(1, rows.size())) {
        long second = time(row[0]).getEpochSecond();
        if (second > last && column < row.length && !row[column].isBlank()) {
          out.write(name + " " + row[column] + " " + second + "\n");
          last = second;
        }
      }
    }
  }

  /** The numeric times are wrong in places, so only the text ones are used. */
  private static Instant time(String text) {
    return Instant.parse(text.substring(0, 19).replace(' ', 'T') + "Z");
  }

  private static String service(String pod) {
    return pod.replaceFirst("-[^-]+-[^-]+$", "");
  }

  private static List<Path> list(Path folder) {
    return unchecked(
        () -> {
          try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
          }
        });
  }
}

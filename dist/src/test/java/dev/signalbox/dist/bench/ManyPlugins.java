package dev.signalbox.dist.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.signalbox.dist.harness.FixtureJar;
import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * How a start, {@code tools/list} and a reload grow with the number of added plugins, half of them
 * jars and half YAML. Arguments: the repetitions, then the numbers of plugins.
 */
public final class ManyPlugins {
  private static final String YAML =
      "plugin: %s\nversion: 1\ntools: [{name: %1$s, description: Reads a path., get: /}]";

  private ManyPlugins() {}

  public static void main(String[] arguments) throws IOException {
    List<Integer> given =
        Stream.of(arguments.length > 0 ? arguments : new String[] {"3", "0", "10", "100"})
            .map(Integer::valueOf)
            .toList();
    int runs = given.getFirst();
    FixtureJar jar =
        FixtureJar.of(
            "p",
            """
        try (var in = Fixture.class.getResourceAsStream("/name")) {
          registry.tool(Tool.reading(new String(in.readAllBytes()), "Answers at once.")
              .of(Tool.NoArguments.class, Text.class, (none, call) -> Answer.text("")));
        } catch (java.io.IOException e) {
          throw new java.io.UncheckedIOException(e);
        }""");
    System.out.println(
        "| Added plugins | Tools | stdio, spawn to list (ms) | serve, start (ms) | tools/list (ms) | New file to catalog (ms) |\n|---|---|---|---|---|---|");
    for (int count : given.subList(1, given.size())) {
      Path folder = Programs.scratch("plugins");
      for (int i = 0; i < count; i++) {
        if (i % 2 == 0) {
          jar.as("p" + i).entry("name", ("p" + i).getBytes(UTF_8)).writeTo(folder);
        } else {
          Files.writeString(folder.resolve("p" + i + ".yaml"), YAML.formatted("p" + i));
        }
      }
      row(count, folder, runs);
    }
  }

  private static void row(int count, Path folder, int runs) {
    List<McpClient> started = new ArrayList<>();
    try {
      double stdio =
          median(
              runs,
              _ -> {
                started.add(new Product().stdio("--plugins", folder.toString()));
                started.getLast().tools();
              });
      double serve =
          median(runs, _ -> started.add(new Product().serve("--plugins", folder.toString())));
      McpClient client = started.getLast();
      int tools = client.tools().size();
      double list = median(100 * runs, _ -> client.tools());
      double reload =
          median(
              runs,
              run -> {
                Programs.unchecked(
                    () ->
                        Files.writeString(
                            folder.resolve("new" + run + ".yaml"), YAML.formatted("new" + run)));
                Programs.await(
                    "the new tool",
                    Duration.ofSeconds(30),
                    () -> client.tools().size() > tools + run);
              });
      System.out.printf(
          "| %d | %d | %.0f | %.0f | %.1f | %.0f |%n", count, tools, stdio, serve, list, reload);
    } finally {
      started.forEach(McpClient::close);
    }
  }

  private static double median(int runs, Consumer<Integer> work) {
    double[] millis = new double[runs];
    for (int run = 0; run < runs; run++) {
      long start = System.nanoTime();
      work.accept(run);
      millis[run] = (System.nanoTime() - start) / 1e6;
    }
    Arrays.sort(millis);
    return millis[runs / 2];
  }
}

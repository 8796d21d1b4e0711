package dev.signalbox.dist.bench;

import dev.signalbox.dist.harness.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Grouping accuracy of {@code signalbox patterns}: the share of lines whose group is exactly their
 * labelled group. The argument is a folder of Loghub pairs, {@code NAME.log} and {@code
 * NAME.log_structured.csv}.
 */
public final class PatternAccuracy {
  private static final String LABELS = "_structured.csv";
  private static final Pattern CELL =
      Pattern.compile("\\G(?:\"((?:[^\"]++|\"\")*+)\"|([^,]*+))(?:,|$)");

  private PatternAccuracy() {}

  public static void main(String[] arguments) throws IOException {
    if (arguments.length != 1) {
      throw new IllegalArgumentException(
          "Give the folder of the Loghub files, as an absolute path.");
    }
    List<Path> sets;
    try (Stream<Path> files = Files.walk(Path.of(arguments[0]).toAbsolutePath())) {
      sets = files.filter(file -> file.toString().endsWith(LABELS)).sorted().toList();
    }
    if (sets.isEmpty()) {
      throw new IllegalArgumentException(arguments[0] + " has no file that ends in " + LABELS);
    }
    Product product = new Product();
    double contents = 0;
    double raws = 0;
    System.out.println("| Set | Message alone | Whole line |\n|---|--:|--:|");
    for (Path set : sets) {
      List<List<String>> rows =
          Files.readAllLines(set).stream().map(PatternAccuracy::cells).toList();
      List<String> labels = column(rows, "EventId");
      Path log = Path.of(set.toString().replace(LABELS, ""));
      double content =
          accuracy(
              product,
              Files.write(product.home().resolve("content.log"), column(rows, "Content")),
              labels);
      double raw = accuracy(product, log, labels);
      System.out.printf(Locale.ROOT, "| %s | %.3f | %.3f |%n", log.getFileName(), content, raw);
      contents += content;
      raws += raw;
    }
    System.out.printf(
        Locale.ROOT, "| Mean | %.3f | %.3f |%n", contents / sets.size(), raws / sets.size());
  }

  private static double accuracy(Product product, Path log, List<String> labels) {
    Map<String, Set<Integer>> truth =
        IntStream.rangeClosed(1, labels.size())
            .boxed()
            .collect(Collectors.groupingBy(line -> labels.get(line - 1), Collectors.toSet()));
    Set<Set<Integer>> groups = new HashSet<>(truth.values());
    return product
            .run("patterns", log.toString(), "--output", "json")
            .json()
            .get("patterns")
            .valueStream()
            .map(
                pattern ->
                    pattern
                        .get("lines")
                        .valueStream()
                        .map(JsonNode::asInt)
                        .collect(Collectors.toSet()))
            .filter(groups::contains)
            .mapToInt(Set::size)
            .sum()
        / (double) labels.size();
  }

  private static List<String> cells(String row) {
    return CELL.matcher(row)
        .results()
        .map(cell -> cell.group(1) == null ? cell.group(2) : cell.group(1).replace("\"\"", "\""))
        .toList();
  }

  private static List<String> column(List<List<String>> rows, String name) {
    int index = rows.getFirst().indexOf(name);
    return rows.stream().skip(1).map(row -> row.get(index)).toList();
  }
}

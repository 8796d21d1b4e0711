package dev.signalbox.dist.bench;

import static java.util.stream.Collectors.joining;

import dev.signalbox.dist.harness.Child;
import dev.signalbox.dist.harness.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Lines a second through {@code signalbox patterns} in a heap of 96 MB, start-up and the masking of
 * credentials included. The arguments are the number of lines, and then logs of your own to repeat
 * to that length.
 */
public final class PatternSpeed {
  private static final Random RANDOM = new Random(1);
  private static final List<String> MESSAGES =
      List.of(
          "GET /api/orders/%d completed with status 200 in %d ms",
          "published event %d to topic orders at offset %d",
          "cache miss for key cart:%d, loaded in %dms",
          "connection from 10.0.3.17:%d closed after %d bytes",
          "payment %d failed: upstream returned 503 after %d ms");

  private PatternSpeed() {}

  public static void main(String[] arguments) throws IOException {
    int lines = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 1_000_000;
    Map<String, IntFunction<String>> logs = new LinkedHashMap<>();
    logs.put(
        "Plain",
        i -> "2026-01-01 12:00:00,123 INFO [exec-" + i % 20 + "] shop.Orders - " + message(i));
    logs.put(
        "JSON",
        i ->
            "{\"time\":\"2026-01-01T12:00:00.123Z\",\"level\":\"info\",\"msg\":\""
                + message(i)
                + "\",\"service\":\"orders\"}");
    logs.put(
        "logfmt",
        i ->
            "ts=2026-01-01T12:00:00.123Z level=info caller=orders.go:88 msg=\""
                + message(i)
                + "\"");
    logs.put(
        "Every line different",
        _ ->
            Stream.generate(PatternSpeed::word).limit(RANDOM.nextInt(5, 13)).collect(joining(" ")));
    List<String> own = new ArrayList<>();
    for (int i = 1; i < arguments.length; i++) {
      own.addAll(Files.readAllLines(Path.of(arguments[i])));
      logs.put("The given logs", line -> own.get(line % own.size()));
    }
    Product product = new Product().variable("SIGNALBOX_JAVA_OPTS", "-Xmx96m");
    Path file = product.home().resolve("speed.log");
    System.out.println("| Log | Lines | MB | Seconds | Lines a second |\n|---|--:|--:|--:|--:|");
    for (Map.Entry<String, IntFunction<String>> log : logs.entrySet()) {
      Files.write(
          file, (Iterable<String>) IntStream.range(0, lines).mapToObj(log.getValue())::iterator);
      long start = System.nanoTime();
      Child.Exit exit = product.run("patterns", file.toString());
      double seconds = (System.nanoTime() - start) / 1e9;
      if (exit.status() != 0) {
        throw new IllegalStateException(exit.err());
      }
      System.out.printf(
          Locale.ROOT,
          "| %s | %,d | %d | %.1f | %,.0f |%n",
          log.getKey(),
          lines,
          Files.size(file) >> 20,
          seconds,
          lines / seconds);
    }
    Files.delete(file);
  }

  private static String message(int i) {
    return MESSAGES
        .get(i % MESSAGES.size())
        .formatted(RANDOM.nextInt(60_000), RANDOM.nextInt(5000));
  }

  private static String word() {
    int[] letters = RANDOM.ints(RANDOM.nextInt(3, 10), 'a', 'z' + 1).toArray();
    return new String(letters, 0, letters.length);
  }
}

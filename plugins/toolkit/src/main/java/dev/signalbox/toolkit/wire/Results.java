package dev.signalbox.toolkit.wire;

import static java.util.stream.Collectors.joining;

import dev.signalbox.api.Default;
import dev.signalbox.api.Failure;
import dev.signalbox.api.JsonReader;
import dev.signalbox.api.Series;
import dev.signalbox.api.Text;
import dev.signalbox.toolkit.series.Labels;
import dev.signalbox.toolkit.series.Sampled;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Decodes a vector, matrix, scalar or string one series at a time. A scalar or a string comes as a
 * series with no labels. Each value's own text is kept until a series ends past {@code texts}
 * values.
 */
final class Results {
  private static final int MOST_BUCKETS = 40;

  private record Histogram(String count, String sum, @Default("[]") List<List<String>> buckets) {}

  private final Consumer<Sampled> sink;
  private final boolean everyBucket;
  private long textsLeft;
  private String type = "";
  private LongStream.Builder millis = LongStream.builder();
  private DoubleStream.Builder values = DoubleStream.builder();
  private List<String> texts = new PackedTexts();

  Results(int texts, boolean everyBucket, Consumer<Sampled> sink) {
    this.everyBucket = everyBucket;
    this.textsLeft = texts;
    this.sink = sink;
  }

  String type() {
    return type;
  }

  void read(JsonReader json) {
    json.beginObject();
    for (String key = json.nextKey(); key != null; key = json.nextKey()) {
      if (key.equals("resultType")) {
        type = json.string();
        if (type.equals("streams")) {
          throw new Failure(
              Failure.Kind.BAD_DATA,
              "This query gives log lines, not series",
              "Wrap it in a function such as count_over_time(… [5m]).");
        }
      } else if (key.equals("result") && json.peek() != JsonReader.Kind.NULL) {
        result(json);
      } else {
        json.skip();
      }
    }
  }

  private void result(JsonReader json) {
    json.beginArray();
    while (json.hasNext()) {
      if (json.peek() == JsonReader.Kind.OBJECT) {
        series(json);
      } else {
        long time = Math.round(json.number() * 1000);
        String text = json.string();
        sink.accept(
            new Sampled(
                Series.of(
                    Map.of(),
                    new long[] {time},
                    new double[] {type.equals("string") ? Double.NaN : parse(text)}),
                List.of(text),
                false));
      }
    }
  }

  private void series(JsonReader json) {
    Map<String, String> labels = new LinkedHashMap<>();
    boolean histogram = false;
    json.beginObject();
    for (String key = json.nextKey(); key != null; key = json.nextKey()) {
      histogram |= key.startsWith("histogram");
      switch (json.peek() == JsonReader.Kind.NULL ? "" : key) {
        case "metric" -> {
          json.beginObject();
          for (String label = json.nextKey(); label != null; label = json.nextKey()) {
            labels.put(label, json.string());
          }
        }
        case "value", "histogram" -> point(json, key.equals("histogram"), true);
        case "values", "histograms" -> points(json, key.equals("histograms"));
        default -> json.skip();
      }
    }
    long[] times = millis.build().toArray();
    millis = LongStream.builder();
    Sampled sampled =
        new Sampled(Series.of(labels, times, values.build().toArray()), texts, histogram);
    values = DoubleStream.builder();
    texts = new PackedTexts();
    textsLeft -= times.length;
    sink.accept(histogram ? inOrder(sampled) : sampled);
  }

  private void points(JsonReader json, boolean histogram) {
    json.beginArray();
    while (json.hasNext()) {
      point(json, histogram, false);
    }
  }

  private void point(JsonReader json, boolean histogram, boolean alone) {
    json.beginArray();
    millis.add(Math.round(json.number() * 1000));
    if (histogram) {
      Histogram value = json.read(Histogram.class);
      values.add(parse(value.count()));
      if (textsLeft > 0) {
        texts.add(
            "count="
                + value.count()
                + " sum="
                + value.sum()
                + (alone || everyBucket ? buckets(value.buckets()) : ""));
      }
    } else if (textsLeft > 0) {
      String text = json.string();
      texts.add(text);
      values.add(parse(text));
    } else {
      values.add(json.number());
    }
    while (json.hasNext()) {
      json.skip();
    }
  }

  /** A bucket is {@code [rule, lower, upper, count]}, where the rule says which ends are closed. */
  private String buckets(List<List<String>> buckets) {
    int most = everyBucket ? buckets.size() : MOST_BUCKETS;
    String more = buckets.size() > most ? " and " + (buckets.size() - most) + " more buckets" : "";
    return buckets.stream()
        .limit(most)
        .filter(bucket -> bucket.size() == 4)
        .map(
            bucket ->
                (Set.of("1", "3").contains(bucket.get(0)) ? "[" : "(")
                    + bucket.get(1)
                    + ","
                    + bucket.get(2)
                    + (Set.of("0", "3").contains(bucket.get(0)) ? "]" : ")")
                    + ":"
                    + bucket.get(3))
        .collect(joining(" ", " buckets={", more + "}"));
  }

  /** A series that turned from floats to histograms has both lists, each in its own order. */
  private static Sampled inOrder(Sampled sampled) {
    Series series = sampled.series();
    List<Integer> order =
        IntStream.range(0, series.size())
            .boxed()
            .sorted(Comparator.comparingLong(series::millis))
            .toList();
    return new Sampled(
        Series.of(
            series.labels(),
            order.stream().mapToLong(series::millis).toArray(),
            order.stream().mapToDouble(series::value).toArray()),
        sampled.texts().isEmpty() ? List.of() : order.stream().map(sampled.texts()::get).toList(),
        true);
  }

  private static double parse(String text) {
    try {
      return Double.parseDouble(text.replace("Inf", "Infinity"));
    } catch (NumberFormatException e) {
      throw new Failure(
          Failure.Kind.BAD_RESPONSE,
          "The reply has a sample that is not a number: " + Labels.quote(Text.shorten(text, 40)),
          "Tell the operator.");
    }
  }
}

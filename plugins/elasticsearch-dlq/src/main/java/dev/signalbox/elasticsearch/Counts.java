package dev.signalbox.elasticsearch;

import dev.signalbox.api.Coverage;
import dev.signalbox.api.Logs;
import dev.signalbox.api.Series;
import dev.signalbox.api.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Consumer;

/** A query's matches over time, which is what the source has for metrics. */
final class Counts {
  private Counts() {}

  /** Each sample is the number of matching lines in the step that ends at its time. */
  static Coverage overTime(
      Elasticsearch source, String query, Window window, Duration step, Consumer<Series> sink) {
    long width = Math.max(1, step.toMillis());
    long first = window.start().toEpochMilli() - width;
    long[] millis = new long[Math.toIntExact(window.length().toMillis() / width + 1)];
    Arrays.setAll(millis, i -> first + (i + 1) * width);
    Window counted =
        new Window(
            Instant.ofEpochMilli(first),
            Instant.ofEpochMilli(millis[millis.length - 1]).minusNanos(1));
    String index = source.indices().choose(null);
    Searched searched =
        source
            .cluster()
            .search(
                index,
                new Search(source.matching(new Logs.Filter(counted, query, null)), 0)
                    .aggregate(
                        "steps",
                        "date_histogram",
                        Map.of(
                            "field",
                            source.settings().timeField(),
                            "fixed_interval",
                            width + "ms",
                            "offset",
                            Math.floorMod(first, width),
                            "min_doc_count",
                            1)));
    double[] counts = new double[millis.length];
    for (Searched.Bucket bucket : searched.aggregate("steps").buckets()) {
      counts[(int) ((Long.parseLong(bucket.key()) - first) / width)] = (double) bucket.docCount();
    }
    Coverage coverage = source.checked(index, searched);
    // Zeros would say that nothing happened where nothing could be read.
    if (searched.total() > 0 || coverage.isComplete()) {
      sink.accept(Series.of(Map.of(), millis, counts));
    }
    return coverage;
  }
}

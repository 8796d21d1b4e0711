package dev.signalbox.host.upstream;

import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/** How long one backend's requests took, counted in buckets. */
public final class Timings {
  /** The buckets' upper bounds, in seconds. */
  public static final List<Double> BOUNDS =
      List.of(0.005, 0.025, 0.1, 0.25, 1.0, 2.5, 10.0, 30.0, Double.POSITIVE_INFINITY);

  private final List<LongAdder> counts =
      Stream.generate(LongAdder::new).limit(BOUNDS.size()).toList();
  private final LongAdder total = new LongAdder();

  void add(long nanos) {
    int bucket = 0;
    while (nanos / 1e9 > BOUNDS.get(bucket)) {
      bucket++;
    }
    counts.get(bucket).increment();
    total.add(nanos);
  }

  /** A count for each bucket, not cumulative. */
  public List<Long> counts() {
    return counts.stream().map(LongAdder::sum).toList();
  }

  public double seconds() {
    return total.sum() / 1e9;
  }
}

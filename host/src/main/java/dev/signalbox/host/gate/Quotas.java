package dev.signalbox.host.gate;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Failure;
import dev.signalbox.host.settings.ApiSettings;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Bounds each token's calls: how many at once, and how many a minute. A reload resets neither. */
public final class Quotas {
  private static final long MINUTE = Duration.ofMinutes(1).toNanos();

  private final Supplier<ApiSettings> settings;
  private final LongSupplier nanos;
  private final Map<String, Use> uses = new ConcurrentHashMap<>();

  public Quotas(Supplier<ApiSettings> settings, LongSupplier nanos) {
    this.settings = settings;
    this.nanos = nanos;
  }

  /** Does the work as one of the caller's calls, or at once throws a {@code busy} failure. */
  public <T> T within(Caller caller, Supplier<T> work) {
    ApiSettings api = settings.get();
    int most = api.maxCalls();
    Integer rate = null;
    for (ApiSettings.Token token : api.tokens()) {
      if (token.name().equals(caller.name())) {
        most = requireNonNullElse(token.maxCalls(), most);
        rate = token.callsPerMinute();
      }
    }
    long now = nanos.getAsLong();
    Use use = uses.computeIfAbsent(caller.name(), _ -> new Use(now));
    use.enter(most, rate, now);
    try {
      return work.get();
    } finally {
      use.leave();
    }
  }

  private static final class Use {
    private int running;
    // When the calls so far would have been spent, had they come evenly at the limit.
    private long spent;

    Use(long now) {
      spent = now;
    }

    synchronized void enter(int most, @Nullable Integer rate, long now) {
      if (running >= most) {
        throw new Failure(
            Failure.Kind.BUSY,
            "This token is at its limit of calls running or waiting (" + most + ")",
            "Try again when some have ended.");
      }
      if (rate != null) {
        long ahead = Math.max(0, spent - now) + MINUTE / rate;
        if (ahead > MINUTE) {
          throw new Failure(
              Failure.Kind.BUSY,
              "This token is over its limit of calls a minute (" + rate + ")",
              "Try again in " + Math.ceilDiv(ahead - MINUTE, 1_000_000_000L) + "s.");
        }
        spent = now + ahead;
      }
      running++;
    }

    synchronized void leave() {
      running--;
    }
  }
}

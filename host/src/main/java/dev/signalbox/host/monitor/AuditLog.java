package dev.signalbox.host.monitor;

import static dev.signalbox.host.json.JsonText.object;

import dev.signalbox.host.json.JsonText;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * One JSON line a call. Lines are written in batches by a thread of their own, so that a slow log
 * holds up no call; if it falls too far behind, a line says how many were lost.
 */
public final class AuditLog implements AutoCloseable {
  private static final int BACKLOG = 65_536;
  private static final int BATCH = 512;
  private static final long EVERY_NANOS = 50_000_000;

  private final PrintStream out;
  private final BlockingQueue<Ended> waiting;
  private final AtomicLong lost = new AtomicLong();
  private final Thread writer;
  private volatile boolean closed;

  public AuditLog(PrintStream out) {
    this(out, BACKLOG);
  }

  AuditLog(PrintStream out, int backlog) {
    waiting = new LinkedBlockingQueue<>(backlog);
    this.out = out;
    writer = Thread.ofPlatform().daemon().name("audit").start(this::follow);
  }

  public void add(Ended call) {
    if (!waiting.offer(call)) {
      lost.incrementAndGet();
    }
  }

  /** Writes what is waiting, but does not wait long for a log that nobody reads. */
  @Override
  public void close() {
    closed = true;
    try {
      writer.join(Duration.ofSeconds(5));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void follow() {
    while (!closed) {
      LockSupport.parkNanos(EVERY_NANOS);
      flush();
    }
    flush();
  }

  private void flush() {
    for (List<Ended> batch = new ArrayList<>(); waiting.drainTo(batch, BATCH) > 0; batch.clear()) {
      write(batch.stream().map(AuditLog::line).toList());
    }
    if (lost.get() > 0) {
      write(
          List.of(
              object(
                  "time",
                  Instant.now().truncatedTo(ChronoUnit.MILLIS).toString(),
                  "audit_lines_lost",
                  lost.getAndSet(0))));
    }
  }

  private void write(List<Map<String, Object>> lines) {
    ByteArrayOutputStream text = new ByteArrayOutputStream(192 * lines.size());
    for (Map<String, Object> line : lines) {
      text.writeBytes(JsonText.bytes(line));
      text.write('\n');
    }
    // One write, so that no other log line lands inside one of these.
    out.write(text.toByteArray(), 0, text.size());
    out.flush();
  }

  private static Map<String, Object> line(Ended call) {
    return object(
        "time",
        call.time().truncatedTo(ChronoUnit.MILLIS).toString(),
        "token",
        call.token(),
        call.kind(),
        call.name(),
        "source",
        call.sources().isEmpty() ? null : String.join(",", call.sources()),
        "outcome",
        call.outcome(),
        "ms",
        Math.floor(call.nanos() / 1e5) / 10,
        "bytes",
        call.bytes());
  }
}

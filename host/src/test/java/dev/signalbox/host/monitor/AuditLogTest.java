package dev.signalbox.host.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.host.json.JsonText;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class AuditLogTest {
  @Test
  void aStuckLogHoldsUpNoCallAndEveryLineIsWrittenOrCountedAsLost() {
    CompletableFuture<Void> unstuck = new CompletableFuture<>();
    ByteArrayOutputStream written =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void write(byte[] bytes, int offset, int length) {
            unstuck.join();
            super.write(bytes, offset, length);
          }
        };
    try (AuditLog log = new AuditLog(new PrintStream(written, false, UTF_8), 100)) {
      for (int i = 0; i < 1000; i++) {
        log.add(
            new Ended(
                Instant.EPOCH,
                "two\nlines",
                "tool",
                "t",
                List.of("a", "b"),
                Ended.OK,
                1_250_000,
                9));
      }
      unstuck.complete(null);
    }
    List<String> lines = written.toString(UTF_8).lines().toList();
    assertThat(lines.getFirst())
        .isEqualTo(
            """
        {"time":"1970-01-01T00:00:00Z","token":"two\\nlines","tool":"t","source":"a,b","outcome":"ok","ms":1.2,"bytes":9}""");
    Map<?, ?> last = (Map<?, ?>) JsonText.DEFAULT.read(lines.getLast());
    assertThat(lines.size() - 1 + (Integer) last.get("audit_lines_lost")).isEqualTo(1000);
  }
}

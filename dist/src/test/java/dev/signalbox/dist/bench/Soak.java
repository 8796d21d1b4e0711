package dev.signalbox.dist.bench;

import static dev.signalbox.dist.endpoint.Conversation.head;
import static dev.signalbox.dist.endpoint.Conversation.post;
import static dev.signalbox.dist.endpoint.Requests.ask;
import static dev.signalbox.dist.endpoint.Requests.queryMessage;
import static dev.signalbox.dist.harness.Product.TOKEN;
import static java.util.stream.Collectors.joining;

import dev.signalbox.dist.endpoint.Backend;
import dev.signalbox.dist.endpoint.Conversation;
import dev.signalbox.dist.harness.Child;
import dev.signalbox.dist.harness.HttpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import dev.signalbox.host.Folders;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * {@code serve} under a steady mix of calls, upstream faults, hang-ups and refusals, while
 * settings, tokens and plugins reload. Arguments: seconds (600) and requests a second (50).
 */
public final class Soak {
  private static final int ROWS = 10;
  private static final int SECONDS_PER_CHANGE = 4;
  private static final String QUERY = "{name: %s, type: prometheus, url: '%s', timeout: %s}";

  private final Backend backend = new Backend();
  private final Path copy = Programs.scratch("soak").resolve("signalbox");
  private final Product product = new Product().launcher(copy.resolve("bin/signalbox"));
  private final AtomicLong right = new AtomicLong();
  private final Queue<String> wrong = new ConcurrentLinkedQueue<>();
  private final HttpClient server;

  private Soak() throws IOException {
    Child.start("cp", "-a", Product.HOME.toString(), copy.toString()).exit();
    product
        .variable(
            "SIGNALBOX_JAVA_OPTS",
            "-Xmx256m -Xlog:gc,gc+metaspace:file=gc.log -XX:+PrintClassHistogram")
        .settings(
            "api: {tokens: [{name: rotating, token_file: token}]}\nsources:\n"
                + Stream.of("shop", "slow", "broken", "cut").map(backend::source).collect(joining())
                + "  - "
                + QUERY.formatted("hang", backend.url("hang"), "1s"));
    Files.createDirectory(beside("sources.d"));
    Files.writeString(beside("token"), "rotating-token-0");
    server = product.serve();
  }

  public static void main(String[] arguments) throws Exception {
    int seconds = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 600;
    int rate = arguments.length > 1 ? Integer.parseInt(arguments[1]) : 50;
    Soak soak = new Soak();
    try (Backend _ = soak.backend;
        HttpClient _ = soak.server) {
      soak.run(seconds, rate);
    } finally {
      Folders.delete(soak.copy);
    }
    System.exit(soak.wrong.isEmpty() ? 0 : 1);
  }

  private void run(int seconds, int rate) throws IOException {
    System.out.println(
        "| Seconds | Right | Wrong | Reloads | Live heap, MB | Classes, MB | Resident, MB | Threads | Open files |\n|---|---|---|---|---|---|---|---|---|");
    long start = System.nanoTime();
    int all = seconds * rate;
    try (ExecutorService callers = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int sent = 1; sent <= all; sent++) {
        int turn = sent;
        LockSupport.parkNanos(start + sent * 1_000_000_000L / rate - System.nanoTime());
        callers.execute(() -> check(turn));
        if (sent % (rate * SECONDS_PER_CHANGE) == 0) {
          change(sent / rate / SECONDS_PER_CHANGE);
        }
        if (sent % Math.max(1, all / ROWS) == 0) {
          row(sent / rate);
        }
      }
    }
    backend.awaitHeld(0);
    System.out.printf(
        "%n%d requests: %d as expected, %d not. Stack traces in the log: %d.%n",
        all,
        right.get(),
        wrong.size(),
        server.child().err().split("Exception.*\n\tat ").length - 1);
    wrong.stream().distinct().limit(10).forEach(System.out::println);
  }

  private void check(int turn) {
    try {
      switch (turn % 20) {
        case 0 -> expect(ask(server, "broken"), "[server_error]");
        case 1 -> expect(ask(server, "cut"), "[bad_response]");
        case 2 -> expect(ask(server, "hang"), "[timeout]");
        case 3 -> expect(server.as("wrong").send("POST", "/mcp", "{}").body(), "unauthorized");
        case 4 -> expect(server.tools().toString(), "prometheus_query");
        case 5 -> expect(server.send("POST", "/mcp", "[".repeat(50_000)).body(), "[too_large]");
        case 6 -> hangUpAfter(post(TOKEN, queryMessage(1, "hang")), false);
        case 7 ->
            hangUpAfter(
                head("GET /mcp", "Authorization: Bearer " + TOKEN, "Accept: text/event-stream"),
                true);
        case 8, 9 -> expect(ask(server, "slow"), "42");
        default -> expect(ask(server, "shop"), "42");
      }
      right.incrementAndGet();
    } catch (IOException | RuntimeException | AssertionError e) {
      wrong.add("Request kind " + turn % 20 + ": " + e);
    }
  }

  private static void expect(String answer, String part) {
    if (!answer.contains(part)) {
      throw new AssertionError(answer);
    }
  }

  private void hangUpAfter(String request, boolean heard) throws IOException {
    try (Conversation talk = new Conversation(server).say(request)) {
      if (heard) {
        expect(talk.until(":\n\n"), "200 OK");
      }
    }
  }

  private void change(int turn) throws IOException {
    switch (turn % 4) {
      case 0 -> Files.writeString(beside("token"), "rotating-token-" + turn);
      case 1 -> Files.writeString(beside("sources.d/extra.yaml"), "name: [unclosed " + turn);
      case 2 ->
          Files.writeString(
              beside("sources.d/extra.yaml"),
              QUERY.formatted("extra" + turn, backend.url("extra"), "5s"));
      default -> replacePlugin(turn);
    }
  }

  /** Puts a new build of the plugin that the calls use in the place of the old one. */
  private void replacePlugin(int turn) throws IOException {
    Path jar;
    try (Stream<Path> jars = Files.list(copy.resolve("plugins"))) {
      jar =
          jars.filter(file -> file.getFileName().toString().contains("prometheus"))
              .findFirst()
              .orElseThrow();
    }
    Path next = Files.copy(jar, copy.resolve("next.jar"));
    try (FileSystem zip = FileSystems.newFileSystem(next)) {
      Files.writeString(zip.getPath("build.txt"), "" + turn);
    }
    Files.move(next, jar, StandardCopyOption.ATOMIC_MOVE);
  }

  private void row(int seconds) throws IOException {
    Path process = Path.of("/proc/" + server.child().process().pid());
    String collected = collect();
    String status = Files.readString(process.resolve("status"));
    long reloads =
        server
            .send("GET", "/metrics", null)
            .body()
            .lines()
            .filter(line -> line.startsWith("signalbox_reloads_total"))
            .mapToLong(line -> (long) Double.parseDouble(line.substring(line.indexOf(' '))))
            .sum();
    System.out.printf(
        "| %d | %d | %d | %d | %s | %s | %d | %d | %d |%n",
        seconds,
        right.get(),
        wrong.size(),
        reloads,
        collected.replaceFirst("(?s).*->(\\d+)M.*", "$1"),
        String.format(
            "%.1f",
            Long.parseLong(collected.replaceFirst("(?s).*Metaspace: \\S+->(\\d+)K.*", "$1"))
                / 1024.0),
        figure(status, "VmRSS") / 1024,
        figure(status, "Threads"),
        process.resolve("fd").toFile().list().length);
  }

  /** Only a full collection shows what is live, so one is asked for: the log up to its end. */
  private String collect() throws IOException {
    Path log = product.home().resolve("gc.log");
    int before = Files.readString(log).length();
    Child.start("sh", "-c", "kill -QUIT " + server.child().process().pid()).exit();
    Programs.await(
        "a full collection",
        Duration.ofSeconds(60),
        () -> Files.readString(log).indexOf("Pause Full", before) >= 0);
    String text = Files.readString(log);
    return text.substring(before, text.indexOf('\n', text.indexOf("Pause Full", before)));
  }

  private static long figure(String status, String name) {
    return Long.parseLong(status.replaceFirst("(?s).*" + name + ":\\s*(\\d+).*", "$1"));
  }

  private Path beside(String name) {
    return product.settingsFile().resolveSibling(name);
  }
}

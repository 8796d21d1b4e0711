package dev.signalbox.dist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpServer;
import dev.signalbox.host.bind.Binder;
import dev.signalbox.host.json.JsonText;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Makes the class caches, by running the product through a typical start against a stand-in
 * backend.
 */
final class Training {
  private record Canned(String path, String body) {}

  private Training() {}

  static void run(Path launcher, Path caches, Path log) throws IOException, InterruptedException {
    HttpServer backend =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    for (Canned canned :
        Binder.REPLIES.bind(Canned[].class, JsonText.DEFAULT.read(resource("replies.json")))) {
      backend.createContext(
          canned.path(),
          exchange -> {
            try (exchange) {
              exchange.sendResponseHeaders(200, 0);
              exchange.getResponseBody().write(canned.body().getBytes(UTF_8));
            }
          });
    }
    backend.start();
    Path settings =
        Files.writeString(
            log.resolveSibling("training.yaml"),
            resource("signalbox.yaml")
                .replace("@URL@", "http://127.0.0.1:" + backend.getAddress().getPort()));
    Path requests =
        Files.writeString(log.resolveSibling("training.jsonl"), resource("requests.jsonl"));
    Files.deleteIfExists(log);
    try {
      Map<Path, Process> runs = new LinkedHashMap<>();
      for (List<String> command :
          List.of(List.of("stdio"), List.of("call", "prometheus_query_range", "query=up"))) {
        Path cache = caches.resolve(command.getFirst() + ".aot");
        ProcessBuilder builder =
            new ProcessBuilder(
                    Stream.concat(Stream.of(launcher.toString()), command.stream()).toList())
                .redirectInput(requests.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
        builder.environment().keySet().retainAll(Set.of("PATH"));
        builder
            .environment()
            .putAll(
                Map.of(
                    "HOME",
                    String.valueOf(log.getParent()),
                    "SIGNALBOX_CONFIG",
                    settings.toString(),
                    "SIGNALBOX_TRAIN",
                    cache.toString()));
        runs.put(cache, builder.start());
      }
      for (Map.Entry<Path, Process> run : runs.entrySet()) {
        if (run.getValue().waitFor() != 0 || !Files.exists(run.getKey())) {
          throw new IOException("Training " + run.getKey() + " failed; see " + log);
        }
      }
    } finally {
      backend.stop(0);
    }
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = Training.class.getResourceAsStream("/training/" + name)) {
      return new String(requireNonNull(in).readAllBytes(), UTF_8);
    }
  }
}

package dev.signalbox.dist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.signalbox.host.Folders;
import dev.signalbox.host.bind.Binder;
import dev.signalbox.host.json.JsonText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Makes the class caches, by running the product through a first call of every bundled plugin. */
final class Training {
  private static final List<List<String>> COMMANDS =
      List.of(List.of("stdio"), List.of("call", "prometheus_query_range", "query=up"));

  private Training() {}

  /** The folder takes the runs' settings and their log. */
  static void run(Path launcher, Path caches, Path folder)
      throws IOException, GeneralSecurityException, InterruptedException {
    Folders.delete(folder);
    Files.createDirectories(folder);
    Path log = folder.resolve("log");
    Path settings = Files.writeString(folder.resolve("signalbox.yaml"), resource("signalbox.yaml"));
    Path requests = Files.writeString(folder.resolve("requests.jsonl"), resource("requests.jsonl"));
    try (StandIn backend =
        new StandIn(
            folder,
            List.of(
                Binder.REPLIES.bind(
                    StandIn.Canned[].class, JsonText.DEFAULT.read(resource("replies.json")))))) {
      Map<Path, Process> runs = new LinkedHashMap<>();
      for (List<String> command : COMMANDS) {
        Path cache = caches.resolve(command.getFirst() + ".aot");
        ProcessBuilder builder =
            new ProcessBuilder(
                    Stream.concat(Stream.of(launcher.toString()), command.stream()).toList())
                .redirectInput(requests.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
        Map<String, String> variables = builder.environment();
        variables.keySet().retainAll(Set.of("PATH"));
        variables.putAll(backend.variables());
        variables.putAll(
            Map.of(
                "HOME",
                folder.toString(),
                "SIGNALBOX_CONFIG",
                settings.toString(),
                "SIGNALBOX_TRAIN",
                cache.toString(),
                "PROMETHEUS_URL",
                requireNonNull(variables.get("PLAIN")),
                "PROMETHEUS_TOKEN",
                "training-token"));
        runs.put(cache, builder.start());
      }
      for (Map.Entry<Path, Process> run : runs.entrySet()) {
        if (run.getValue().waitFor() != 0 || !Files.exists(run.getKey())) {
          throw new IOException("Training " + run.getKey() + " failed; see " + log);
        }
      }
    }
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = Training.class.getResourceAsStream("/training/" + name)) {
      return new String(requireNonNull(in).readAllBytes(), UTF_8);
    }
  }
}

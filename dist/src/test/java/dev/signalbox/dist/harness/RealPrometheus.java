package dev.signalbox.dist.harness;

import static dev.signalbox.dist.harness.Programs.unchecked;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.signalbox.host.Folders;
import java.io.IOException;
import java.io.Writer;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.StringJoiner;
import tools.jackson.databind.JsonNode;

/** Debian's Prometheus on loopback. */
public record RealPrometheus(Child child, String url, Path folder) implements AutoCloseable {
  /**
   * Writes samples in the OpenMetrics text format, with times in seconds and without {@code # EOF}.
   */
  public interface Backfill {
    void write(Writer out) throws IOException;
  }

  /**
   * Starts a server that holds the samples.
   *
   * @param config prometheus.yml, in which SELF stands for its own host and port
   * @param rules rules.yml, which the configuration may name
   */
  public static RealPrometheus start(Backfill samples, String config, String rules) {
    return unchecked(
        () -> {
          Path folder = Programs.scratch("prometheus");
          Path text = folder.resolve("samples.om");
          try (Writer out = Files.newBufferedWriter(text)) {
            samples.write(out);
            out.write("# EOF\n");
          }
          Child.Exit filled =
              Child.start(
                      Programs.path("debian/usr/bin/promtool"),
                      "tsdb",
                      "create-blocks-from",
                      "openmetrics",
                      "--max-block-duration=720h",
                      "-q",
                      text.toString(),
                      folder + "/data")
                  .exit();
          if (filled.status() != 0) {
            throw new AssertionError(filled.err());
          }
          Files.delete(text);
          String address = "127.0.0.1:" + Programs.freePort();
          Files.writeString(folder.resolve("prometheus.yml"), config.replace("SELF", address));
          Files.writeString(folder.resolve("rules.yml"), rules);
          Child child =
              Child.start(
                  Programs.path("debian/usr/bin/prometheus"),
                  "--config.file=" + folder + "/prometheus.yml",
                  "--storage.tsdb.path=" + folder + "/data",
                  "--storage.tsdb.retention.time=20y",
                  "--web.listen-address=" + address,
                  "--web.enable-lifecycle");
          Programs.await(
              "Prometheus",
              Duration.ofSeconds(90),
              () ->
                  HttpClient.fetch("GET", "http://" + address + "/-/ready", null).statusCode()
                      == 200);
          return new RealPrometheus(child, "http://" + address, folder);
        });
  }

  public static RealPrometheus start(Backfill samples) {
    return start(samples, "", "");
  }

  /**
   * The API's own {@code data}, for a path such as {@code query} and alternating names and values.
   */
  public JsonNode api(String path, Object... parameters) {
    StringJoiner query = new StringJoiner("&", "?", "");
    for (int i = 0; i < parameters.length; i += 2) {
      query.add(
          URLEncoder.encode(parameters[i].toString(), UTF_8)
              + "="
              + URLEncoder.encode(parameters[i + 1].toString(), UTF_8));
    }
    return McpClient.JSON
        .readTree(HttpClient.fetch("GET", url + "/api/v1/" + path + query, null).body())
        .path("data");
  }

  @Override
  public void close() {
    child.close();
    Folders.delete(folder);
  }
}

package dev.signalbox.dist.harness;

import static dev.signalbox.dist.harness.Programs.unchecked;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.signalbox.host.Folders;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * A real search engine on loopback. Each starts when first asked for and serves every test of the
 * JVM, so a test keeps to index names of its own.
 */
public final class RealElasticsearch {
  private static final String PASSWORD = "admin-test-password";

  /** As {@code elasticsearch-users useradd} writes it. */
  private static final String PASSWORD_HASH =
      "$2a$04$V74nHjiALpphef48IJ4IvuW6uYoGMaD2olP4kPdxAbivlDCSfYTCO";

  private static final String ADMIN =
      "Basic " + Base64.getEncoder().encodeToString(("admin:" + PASSWORD).getBytes(UTF_8));
  private static final int BATCH = 5000;
  private static final Map<String, RealElasticsearch> STARTED = new HashMap<>();

  private final String name;
  private final String address = "127.0.0.1:" + Programs.freePort();
  private final Child child;
  private String key;

  /** Elasticsearch 8, with security on. */
  public static RealElasticsearch elasticsearch() {
    return launched("elasticsearch").ready();
  }

  /** OpenSearch 2, without security. */
  public static RealElasticsearch openSearch() {
    return launched("opensearch").ready();
  }

  /** Both, started side by side. */
  public static List<RealElasticsearch> both() {
    launched("opensearch");
    return List.of(elasticsearch(), openSearch());
  }

  private static synchronized RealElasticsearch launched(String name) {
    return STARTED.computeIfAbsent(name, _ -> unchecked(() -> new RealElasticsearch(name)));
  }

  private RealElasticsearch(String name) throws IOException {
    this.name = name;
    // Not under target/, which the server's user may be unable to reach.
    Path folder = Files.createTempDirectory("signalbox-" + name);
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    configure(Files.createDirectory(folder.resolve("config")), folder);
    Files.createDirectory(folder.resolve("tmp"));
    List<String> command = new ArrayList<>();
    if (System.getProperty("user.name").equals("root")) {
      Child.start("chown", "-R", "65534:65534", folder.toString()).exit();
      command.addAll(List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
    }
    command.add(Programs.path(name + "/bin/" + name));
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    String prefix = secured() ? "ES_" : "OPENSEARCH_";
    builder.environment().clear();
    builder
        .environment()
        .putAll(
            Map.of(
                "PATH",
                "/usr/bin:/bin",
                prefix + "JAVA_HOME",
                Programs.path("search-jdk"),
                prefix + "PATH_CONF",
                folder + "/config",
                prefix + "TMPDIR",
                folder + "/tmp"));
    child = new Child(builder, false);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(folder)));
  }

  private void configure(Path config, Path folder) throws IOException {
    Files.writeString(
        config.resolve(name + ".yml"),
        """
        discovery.type: single-node
        network.host: 127.0.0.1
        http.port: %s
        transport.port: %d
        path.data: %s/data
        path.logs: %3$s/logs
        cluster.routing.allocation.disk.threshold_enabled: false
        """
                .formatted(address.split(":")[1], Programs.freePort(), folder)
            + (secured()
                ? """
        xpack.security.enabled: true
        xpack.security.autoconfiguration.enabled: false
        xpack.security.authc.api_key.enabled: true
        """
                : ""));
    // The quick compiler alone halves the start. A benchmark asks for the other through the
    // property.
    Files.writeString(
        config.resolve("jvm.options"),
        """
        -Xms1g
        -Xmx1g
        -XX:+UseSerialGC
        -XX:TieredStopAtLevel=%d
        -Djava.io.tmpdir=%s/tmp
        """
            .formatted(Integer.getInteger("search.compiler", 1), folder));
    Files.writeString(
        config.resolve("log4j2.properties"),
        """
        appender.console.type = Console
        appender.console.name = console
        rootLogger.level = warn
        rootLogger.appenderRef.console.ref = console
        """);
    if (secured()) {
      Files.writeString(config.resolve("users"), "admin:" + PASSWORD_HASH + "\n");
      Files.writeString(config.resolve("users_roles"), "superuser:admin\n");
    }
  }

  private synchronized RealElasticsearch ready() {
    if (key == null) {
      Programs.await(
          name,
          Duration.ofMinutes(5),
          () ->
              !child.process().isAlive()
                  || send("GET", "/_cluster/health?wait_for_status=yellow", null).statusCode()
                      == 200);
      if (!child.process().isAlive()) {
        throw new AssertionError(name + " did not start: " + child.out() + child.err());
      }
      key = secured() ? readKey("*") : "";
    }
    return this;
  }

  /** Elasticsearch's launcher runs the server as a child, which ends when the launcher does. */
  private void stop(Path folder) {
    List<ProcessHandle> servers =
        Stream.concat(child.process().descendants(), Stream.of(child.process().toHandle()))
            .toList();
    servers.forEach(ProcessHandle::destroyForcibly);
    servers.forEach(
        server -> server.onExit().completeOnTimeout(server, 5, TimeUnit.SECONDS).join());
    Folders.delete(folder);
  }

  public boolean secured() {
    return name.equals("elasticsearch");
  }

  public String url() {
    return "http://" + address;
  }

  /** A new API key that has {@code read} on these indices and nothing else. */
  public String readKey(String indices) {
    return api(
            "POST",
            "/_security/api_key",
            """
        {"name": "reader", "role_descriptors": {"reader": {"indices": [{"names": ["%s"], "privileges": ["read"]}]}}}
        """
                .formatted(indices))
        .path("encoded")
        .asString();
  }

  /** Gives the product the source {@code elasticsearch}, with a key that can only read. */
  public Product connect(Product product) {
    product.variable("ELASTICSEARCH_URL", url());
    return secured() ? product.variable("ELASTICSEARCH_API_KEY", key) : product;
  }

  /** One entry for {@code sources:} in a settings file, with a key that can only read. */
  public String source(String sourceName, String index) {
    return "{name: %s, type: elasticsearch, url: '%s', index: '%s'%s}"
        .formatted(sourceName, url(), index, secured() ? ", auth: {api_key: '" + key + "'}" : "");
  }

  /** Sends a request as the administrator, and fails unless it succeeds. */
  public JsonNode api(String method, String path, String body) {
    HttpResponse<String> reply = send(method, path, body);
    if (reply.statusCode() / 100 != 2) {
      throw new AssertionError(method + " " + path + ": " + reply.body());
    }
    return McpClient.JSON.readTree(reply.body());
  }

  /** Adds documents to an index or data stream and makes them searchable. Times go as strings. */
  public void load(String index, Stream<? extends Map<String, ?>> documents) {
    documents
        .gather(Gatherers.windowFixed(BATCH))
        .forEach(
            batch -> {
              String lines =
                  batch.stream()
                      .map(
                          document ->
                              "{\"create\":{}}\n"
                                  + McpClient.JSON.writeValueAsString(document)
                                  + "\n")
                      .collect(joining());
              JsonNode refused =
                  api("POST", "/" + index + "/_bulk?filter_path=items.*.error", lines);
              if (!refused.isEmpty()) {
                throw new AssertionError(refused.at("/items/0").toString());
              }
            });
    api("POST", "/" + index + "/_refresh", null);
  }

  private HttpResponse<String> send(String method, String path, String body) {
    return HttpClient.fetch(method, url() + path, body, "Authorization", ADMIN);
  }

  @Override
  public String toString() {
    return name;
  }
}

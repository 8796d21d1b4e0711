package dev.signalbox.dist.plugins;

import static dev.signalbox.dist.plugins.Served.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.harness.Child;
import dev.signalbox.dist.harness.FixtureJar;
import dev.signalbox.dist.harness.HttpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import dev.signalbox.dist.harness.StdioClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows docs/writing-a-plugin.md, with the code that it shows, in an empty folder. */
class GuideIT {
  private static List<String> blocks(String language) throws IOException {
    return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
        .matcher(Files.readString(Path.of("../docs/writing-a-plugin.md")))
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  @Test
  void theYamlPluginsWorkAndArgumentsStayData() throws Exception {
    try (Backend backend = new Backend(_ -> "{\"messages\": 3}")) {
      Product product = new Product().variable("RABBITMQ_URL", backend.url() + "/base");
      assertThat(product.run("plugin", "new", "rabbitmq", "--yaml").status()).isZero();
      assertThat(product.run("call", "rabbitmq_status", "--plugins", "rabbitmq").out())
          .contains("{\"result\":{\"messages\":3}}");
      write(product.home().resolve("rabbitmq/rabbitmq.yaml"), blocks("yaml").getFirst());
      assertThat(product.run("plugin", "new", "rabbitmq").err()).contains("Nothing was written");
      Child.Exit checked = product.run("plugin", "check", "rabbitmq/rabbitmq.yaml");
      assertThat(checked.out())
          .contains("queue_depth, peek_queue (acting), queue_growth", "Nothing is wrong");
      assertThat(product.run("plugin", "check", "rabbitmq").out()).contains("it is not a file");
      assertThat(product.run("plugin", "list", "--plugins", "rabbitmq/rabbitmq.yaml").err())
          .contains("Give --plugins the folder that it is in");
      try (StdioClient client = product.stdio("--plugins", "rabbitmq")) {
        assertThat(client.call("queue_depth", "queue", "a\"b'/c?d={{queue}}#..").text())
            .isEqualTo("{\"result\":3}");
        for (String climbing : List.of("..", "a/../../b", ".", "")) {
          assertThat(client.call("queue_depth", "queue", climbing).text())
              .startsWith("[invalid_argument]");
        }
      }
      assertThat(backend.targets)
          .containsExactly(
              "/base/health", "/base/api/queues/%2F/a%22b%27%2Fc%3Fd%3D%7B%7Bqueue%7D%7D%23..");
    }
  }

  @Test
  void theFirstJavaPluginIsShortAndWorks() throws Exception {
    String source = blocks("java").getFirst();
    assertThat(source.lines()).hasSizeLessThan(40);
    Path folder =
        FixtureJar.compiled("queues", "plugin.QueuesPlugin", source)
            .writeTo(Programs.scratch("plugins"));
    try (Backend backend =
        new Backend(_ -> "{\"name\": \"orders\", \"messages\": 3, \"node\": \"a\"}")) {
      assertThat(
              new Product()
                  .variable("QUEUES_URL", backend.url())
                  .run("call", "queue_depth", "queue=orders", "--plugins", folder.toString())
                  .out())
          .isEqualTo("{\"name\":\"orders\",\"messages\":3}\n");
    }
  }

  @Test
  @Tag(Programs.EXTERNAL)
  void aNewSourceTypeBuildsWithMavenAndJoinsTheSharedTools(@TempDir Path outside) throws Exception {
    String queues =
        """
        [{"name": "orders", "messages": 4000, "messages_details": {"samples": [{"timestamp": %d, "sample": 4000}]}}]""";
    try (Backend backend =
        new Backend(
            target ->
                target.equals("/health")
                    ? "{\"status\": \"up\"}"
                    : queues.formatted(System.currentTimeMillis() - 120_000))) {
      Product product = new Product().variable("QUEUES_URL", backend.url());
      assertThat(
              new Child(
                      product.command("plugin", "new", "queues").directory(outside.toFile()), false)
                  .exit()
                  .status())
          .isZero();
      Path project = outside.resolve("queues");
      Path plugins = project.resolve("target/plugin");
      assertThat(build(project)).contains("Tests run: 4, Failures: 0, Errors: 0");
      assertThat(product.run("call", "queues_status", "--plugins", plugins.toString()).out())
          .contains("\"up\"");
      // Maven's usual jar is the one that people reach for.
      assertThat(product.run("plugin", "check", project + "/target/queues-1.0.0.jar").status())
          .isZero();

      write(project.resolve("src/main/java/plugin/QueuesPlugin.java"), blocks("java").get(1));
      write(project.resolve("src/test/java/plugin/QueuesPluginTest.java"), blocks("java").get(2));
      assertThat(build(project)).contains("Tests run: 13, Failures: 0, Errors: 0");
      try (HttpClient client = product.serve("--plugins", plugins.toString())) {
        assertThat(client.call("get_active_alerts").text())
            .contains("Backlog", "4000 messages are waiting");
        assertThat(
                client
                    .call("query_metrics", "source", "queues")
                    .structure()
                    .at("/series/0/points/0/value")
                    .asInt())
            .isEqualTo(4000);
        assertThat(client.call("get_source_health").text())
            .contains("\"name\":\"queues\"", "\"up\":true");
        assertThat(client.call("trigger_digest").text()).contains("done");
        assertThat(client.call("get_latest_digest").structure().at("/report/body").asString())
            .contains("Backlog", "depth");
      }
    }
  }

  /**
   * Builds on the machine's default JDK. The local repository is a fresh one, fed from the usual
   * one, so that Signalbox's own artifacts come from the distribution and are left in no cache.
   */
  private static String build(Path project) {
    Path settings = project.resolveSibling("settings.xml");
    String usual =
        "<id>usual</id><url>"
            + Path.of(System.getProperty("user.home"), ".m2/repository").toUri()
            + "</url><releases><checksumPolicy>ignore</checksumPolicy></releases>";
    write(
        settings,
        """
        <settings><localRepository>%s</localRepository><profiles><profile>
          <activation><activeByDefault>true</activeByDefault></activation>
          <repositories><repository>%s</repository></repositories>
          <pluginRepositories><pluginRepository>%2$s</pluginRepository></pluginRepositories>
        </profile></profiles></settings>"""
            .formatted(project.resolveSibling("repository"), usual));
    ProcessBuilder maven =
        new ProcessBuilder("mvn", "-B", "-ntp", "-s", settings.toString(), "package")
            .directory(project.toFile());
    maven.environment().remove("JAVA_HOME");
    maven.environment().put("MAVEN_OPTS", "-XX:+UseSerialGC -XX:TieredStopAtLevel=1");
    Child.Exit exit = new Child(maven, false).exit();
    assertThat(exit.status()).as(exit.out() + exit.err()).isZero();
    return exit.out();
  }
}

package dev.signalbox.dist.plugins;

import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.harness.Child;
import dev.signalbox.dist.harness.FixtureJar;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import dev.signalbox.dist.harness.StdioClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

class BrokenPluginsIT {
  private static FixtureJar withTool(String id, String tool, String components) {
    return FixtureJar.of(
        id,
        "registry.tool(Tool.reading(\""
            + tool
            + "\", \"D\").of(Args.class, Text.class, (_, _) -> Answer.text(\"fine\")));",
        "record Args(" + components + ") {}");
  }

  @Test
  void eachIsNamedWithItsCauseAndNoneStopsTheHost() throws IOException {
    Path folder = Programs.scratch("plugins");
    FixtureJar good = withTool("good", "good", "");
    good.as("good")
        .bundling(FixtureJar.library("signalbox-plugin-api"))
        .bundling(FixtureJar.library("slf4j-api"))
        .bundling(FixtureJar.library("jackson-core"))
        // Were the host to use a plugin's Jackson, this would break it.
        .entry("tools/jackson/core/JsonParser.class", new byte[] {1})
        .attribute("Plugin-Requires", "0.9.0")
        .writeTo(folder);
    byte[] future = good.entry(FixtureJar.CLASS);
    future[7] = 99;
    Map<String, String> causes = new TreeMap<>();
    BiConsumer<FixtureJar, String> add =
        (jar, cause) -> {
          String name = "x" + causes.size() + ".jar";
          Programs.unchecked(() -> Files.write(folder.resolve(name), jar.bytes()));
          causes.put(name, cause);
        };
    add.accept(withTool("open", "open", "Map<String, String> labels"), "object without properties");
    add.accept(withTool("raw", "raw", "List items"), "java.util.List has no JSON form");
    add.accept(withTool("long", "a".repeat(70), ""), "does not match");
    add.accept(withTool("dotted", "a.b", ""), "\"a.b\" does not match");
    add.accept(
        withTool("clash", "list_sources", ""),
        "tool list_sources is already taken by .*investigate.jar");
    add.accept(good.as("prometheus"), "id prometheus is already taken by .*prometheus.jar");
    add.accept(
        good.as("newer").entry(FixtureJar.CLASS, future), "compiled for a newer Java than 25");
    add.accept(good.as("none").entry(FixtureJar.PROVIDERS, null), "names no provider");
    add.accept(good.as("missing").entry(FixtureJar.CLASS, null), "fixture.Fixture not found");
    add.accept(
        good.as("partial").entry("fixture/Fixture$Args.class", null),
        "needs the class fixture.Fixture.Args");
    add.accept(
        good.as("nameless").attribute("Plugin-Id", null),
        "needs both Plugin-Id and Plugin-Version");
    add.accept(
        good.as("later").attribute("Plugin-Requires", "^2.0.0"),
        "requires plugin-api .2.0.0, and this Signalbox has 1.0.0");
    add.accept(good.as("range").attribute("Plugin-Requires", "[1.0,2.0)"), "not a version range");
    add.accept(
        FixtureJar.of("throws", "throw new AssertionError(\"boom\");"),
        "it threw AssertionError: boom");
    add.accept(
        FixtureJar.compiled(
            "hidden",
            "plugin.Hidden",
            """
            package plugin;
            class Hidden implements dev.signalbox.api.SignalPlugin {
              public void register(dev.signalbox.api.Registry registry) {}
            }"""),
        "class must be public");

    Child.Exit listed = new Product().run("plugin", "list", "--plugins", folder.toString());
    assertThat(listed.status()).isEqualTo(1);
    assertThat(listed.out()).containsPattern("good 1.0.0 .*good.jar\n  tools: good\n");
    try (Served served = Served.start(new Product(), folder);
        StdioClient stdio = new Product().stdio("--plugins", folder.toString())) {
      assertThat(stdio.call("good").text()).isEqualTo("fine");
      for (String report :
          List.of(listed.out(), served.client().child().err(), stdio.child().err())) {
        causes.forEach(
            (name, cause) ->
                assertThat(report).containsPattern(name + " is not loaded: .*" + cause));
      }
      FixtureJar.of("hangs", "new CompletableFuture<>().join();").writeTo(folder);
      Files.write(folder.resolve("x8.jar"), withTool("mended", "mended", "").bytes());
      served.awaitAnswer("mended", "fine");
      FixtureJar.of("early", "registry.settings(Tool.NoArguments.class).get();").writeTo(folder);
      FixtureJar.of("eager", "registry.context().http(\"Own\", \"http://127.0.0.1\");")
          .writeTo(folder);
      served.awaitLog("early.jar is not loaded: it uses its settings in register");
      served.awaitLog("eager.jar is not loaded: it uses PluginContext.http in register");
      served.awaitLog("hangs.jar is not loaded: register did not return within 10s");
      assertThat(served.client().call("good").text()).isEqualTo("fine");
    }
    Child.Exit checked = new Product().run("plugin", "check", folder.resolve("x4.jar").toString());
    assertThat(checked.status()).isEqualTo(1);
    assertThat(checked.out()).containsPattern(causes.get("x4.jar"));
  }
}

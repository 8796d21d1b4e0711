package dev.signalbox.dist.plugins;

import static dev.signalbox.dist.plugins.Served.await;
import static dev.signalbox.dist.plugins.Served.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.harness.FixtureJar;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class LiveReloadIT {
  /** It owns a source type and a service, and loads a class late, as a closed loader could not. */
  private static final FixtureJar WIDGET =
      FixtureJar.of(
          "widget",
          """
      registry.sourceType("widget", context -> {
        if (edition().equals("sick")) throw new IllegalStateException("no driver");
        return new Widget(context.http());
      });
      registry.service(() -> { while (!Thread.interrupted()) java.util.concurrent.locks.LockSupport.park(); });
      registry.tool(Tool.reading("edition", "Tells.").on(Widget.class, Args.class, Text.class, (widget, args) -> {
        widget.http().get("/{}", args.path()).send();
        return Answer.text(args.path().equals("slow") ? new Late().toString() : edition());
      }));
      """,
          """
      record Widget(Http http) implements Source {}
      record Args(@Default("quick") String path) {}
      static class Late { public String toString() { return edition(); } }
      static String edition() {
        try (var in = Fixture.class.getResource("/edition").openStream()) {
          return new String(in.readAllBytes());
        } catch (java.io.IOException e) {
          throw new java.io.UncheckedIOException(e);
        }
      }
      """);

  private static final CompletableFuture<String> SLOW = new CompletableFuture<>();
  private static Backend backend;
  private static Served served;

  private static FixtureJar widget(String edition) {
    return WIDGET.as("widget").entry("edition", edition.getBytes(UTF_8));
  }

  private static void deploy(String edition) {
    widget(edition).writeTo(served.folder());
    served.awaitAnswer("edition", edition);
  }

  @BeforeAll
  static void start() {
    backend = new Backend(target -> target.equals("/slow") ? SLOW.join() : "{}");
    served =
        Served.start(
            new Product().variable("WIDGET_URL", backend.url()), Programs.scratch("plugins"));
  }

  @AfterAll
  static void stop() throws IOException {
    served.close();
    backend.close();
    assertThat(served.product().home().resolve("tmp").toFile().list())
        .noneMatch(name -> name.endsWith(".jar"));
  }

  @Test
  void fiftyOverwritesFailNoCallAndLeaveNothingBehind() throws Exception {
    Files.deleteIfExists(served.folder().resolve("widget.jar"));
    await("the tool to go", () -> !served.tools().contains("edition") && backend.open.get() == 0);
    deploy("0");
    String before = served.holdings();
    AtomicBoolean done = new AtomicBoolean();
    FutureTask<List<String>> calls =
        new FutureTask<>(
            () -> {
              List<String> answers = new ArrayList<>();
              while (!done.get() && answers.size() < 20_000) {
                answers.add(served.client().call("edition").text());
                Thread.sleep(5);
              }
              return answers;
            });
    Thread.startVirtualThread(calls);
    try {
      for (int i = 1; i <= 50; i++) {
        if (i % 5 == 0) {
          deploy("" + i);
        } else {
          widget("" + i).writeTo(served.folder());
        }
      }
    } finally {
      done.set(true);
    }
    assertThat(calls.get()).hasSizeGreaterThan(10).allMatch(answer -> answer.matches("\\d+"));
    served.awaitHoldings(before);
    Files.delete(served.folder().resolve("widget.jar"));
    await("its connections to close", () -> backend.open.get() == 0);
    assertThat(served.tools()).doesNotContain("edition");
    assertThat(served.holdings()).isNotEqualTo(before);
  }

  @Test
  void aRunningCallFinishesOnTheOldCode() throws Exception {
    deploy("old");
    CompletableFuture<String> running =
        CompletableFuture.supplyAsync(() -> served.client().call("edition", "path", "slow").text());
    await("the call to start", () -> backend.targets.contains("/slow"));
    deploy("new");
    SLOW.complete("{}");
    assertThat(running.get()).isEqualTo("old");
  }

  @Test
  void aBadReplacementLeavesTheOldVersionServing() throws IOException {
    deploy("good");
    byte[] whole = widget("mended").bytes();
    Files.write(served.folder().resolve("widget.jar"), Arrays.copyOf(whole, whole.length / 2));
    served.awaitLog("1.0.0 goes on serving: it is not a whole, readable jar");
    assertThat(served.client().call("edition").text()).isEqualTo("good");
    widget("sick").writeTo(served.folder());
    served.awaitLog("cannot start the source \"widget\": IllegalStateException: no driver");
    assertThat(served.client().call("edition").text()).isEqualTo("good");
    deploy("mended");
    assertThat(served.client().send("GET", "/metrics", null).body())
        .containsPattern("reloads_total\\{kind=\"plugins\",outcome=\"failed\"} [1-9]");
  }

  @Test
  void aNameStaysWithThePluginThatServesItUntilThatGoes() throws IOException {
    deploy("first");
    Path rival = served.folder().resolve("a-rival.jar");
    Files.write(rival, widget("rival").bytes());
    served.awaitLog("a-rival.jar is not loaded: the id widget is already taken by");
    assertThat(served.client().call("edition").text()).isEqualTo("first");
    Files.delete(served.folder().resolve("widget.jar"));
    served.awaitAnswer("edition", "rival");
    Files.delete(rival);
    await("the tool to go", () -> !served.tools().contains("edition"));
  }

  @Test
  void aListeningClientIsToldOfANewTool() throws IOException {
    deploy("heard");
    URLConnection stream = URI.create(served.client().url() + "/mcp").toURL().openConnection();
    stream.setRequestProperty("Authorization", "Bearer " + Product.TOKEN);
    stream.setRequestProperty("Accept", "text/event-stream");
    stream.setReadTimeout(40_000);
    try (BufferedReader events =
        new BufferedReader(new InputStreamReader(stream.getInputStream(), UTF_8))) {
      write(
          served.folder().resolve("news.yaml"),
          "{plugin: news, version: 1, tools: [{name: news, description: D, get: /}]}");
      assertThat(
              events
                  .lines()
                  .limit(12)
                  .anyMatch(line -> line.contains("notifications/tools/list_changed")))
          .isTrue();
      assertThat(served.tools()).contains("news");
    }
  }

  @Test
  void aFolderThatCannotBeReadUnloadsNothing() throws IOException {
    deploy("kept");
    Path away = Files.move(served.folder(), Path.of(served.folder() + "-away"));
    served.awaitLog("the folder is missing or cannot be read");
    assertThat(served.client().call("edition").text()).isEqualTo("kept");
    Files.move(away, served.folder());
    deploy("back");
  }

  @Test
  void aYamlPluginIsFollowedAndAnotherPluginsConnectionIsKept() throws IOException {
    deploy("target");
    int connections = backend.accepted.get();
    Path file = served.folder().resolve("short.yaml");
    String text =
        "plugin: short\nversion: 7\ntools:\n  - {name: short, description: D, call: %s}\n";
    write(file, text.formatted("edition"));
    served.awaitAnswer("short", "target");
    write(file, text.formatted("editon"));
    served.awaitLog(
        "its version 7 goes on serving: " + file + ":4: no loaded plugin has the tool \"editon\"");
    assertThat(served.client().call("short").text()).isEqualTo("target");
    Files.delete(file);
    await("the tool to go", () -> !served.tools().contains("short"));
    assertThat(backend.accepted).hasValue(connections);
  }
}

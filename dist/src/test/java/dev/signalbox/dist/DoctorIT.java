package dev.signalbox.dist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.harness.Child;
import dev.signalbox.dist.harness.FixtureJar;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import dev.signalbox.testkit.FakeUpstream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class DoctorIT {
  private static FakeUpstream withClock(Duration ahead) {
    return new FakeUpstream()
        .answer(
            "/api/v1/query",
            "{\"status\":\"success\",\"data\":{\"resultType\":\"scalar\",\"result\":["
                + Instant.now().plus(ahead).getEpochSecond()
                + ",\"1\"]}}");
  }

  private static String source(String name, String url) {
    return "  - {name: "
        + name
        + ", type: prometheus, url: '"
        + url
        + "', auth: {bearer: s3cret-token}}\n";
  }

  @Test
  void everyFaultIsFoundInOneRunAndHasACure() throws IOException {
    Product product =
        new Product()
            .settings(
                "api: {token: '${UNSET_TOKEN}'}\nretired_plugin: {a: b}\nsources:\n"
                    + source("closed", "http://127.0.0.1:" + Programs.freePort())
                    + source(
                        "locked",
                        new FakeUpstream()
                            .answer(".*", 401, "text/plain", "s3cret-token expired")
                            .url())
                    + source(
                        "portal",
                        new FakeUpstream()
                            .answer(".*", 200, "text/html", "<title>Log in</title>")
                            .url())
                    + source("early", withClock(Duration.ofMinutes(150)).url())
                    + "  - {name: typo, type: promethus}\n");
    Path plugins =
        FixtureJar.of(
                "checked",
                """
        registry.check("well", call -> "All there.");
        registry.check("ill", call -> { throw new Failure(Failure.Kind.NOT_CONFIGURED, "The disk is full", "Free some."); });
        """)
            .writeTo(Programs.scratch("plugins"));
    Files.writeString(plugins.resolve("torn.jar"), "no jar");

    Child.Exit exit = product.run("doctor", "--plugins", plugins.toString(), "--output", "json");

    Map<String, String> found = new HashMap<>();
    for (JsonNode finding : exit.json().path("findings")) {
      found.put(
          finding.path("name").asString(),
          finding.path("status").asString()
              + ": "
              + finding.path("detail").asString()
              + " "
              + finding.path("cure").asString(""));
      assertThat(finding.has("cure")).isEqualTo(!finding.path("status").asString().equals("ok"));
    }
    assertThat(found.get("closed"))
        .matches("fault: .*refused the connection. Check the host and port.*");
    assertThat(found.get("locked")).matches("fault: .*401: \\*\\*\\* expired.*under auth:.*");
    assertThat(found.get("portal")).matches("fault: .*Log in.*base of the prometheus API.*");
    assertThat(found.get("early")).matches("fault: .*clock is 2h2\\dm.* ahead.*NTP.");
    assertThat(found.get("typo")).startsWith("fault").contains("Did you mean \"prometheus\"?");
    assertThat(found.get("torn.jar")).startsWith("fault");
    assertThat(found.get("api")).startsWith("fault").contains("signalbox.yaml:1", "UNSET_TOKEN");
    assertThat(found.get("section")).startsWith("warning").contains("retired_plugin");
    assertThat(found)
        .containsEntry("well", "ok: All there. ")
        .containsEntry("ill", "fault: The disk is full. Free some.");
    assertThat(exit.json().path("faults").asInt()).isEqualTo(8);
    assertThat(exit.status()).isEqualTo(1);
  }

  @Test
  void brokenSettingsAreAFaultWithTheirLine() {
    Child.Exit exit =
        new Product()
            .settings("sources:\n  - name: a\n    type: prometheus\n    ulr: x\n")
            .run("doctor");
    assertThat(exit.out())
        .contains("FAULT", "signalbox.yaml:4", "\"url\"", "loaded")
        .doesNotContain("\033");
    assertThat(exit.status()).isEqualTo(1);
  }

  @Test
  void noSourceIsAFaultAndNoTokenOnlyAWarning() {
    Child.Exit exit = new Product().run("doctor");
    assertThat(exit.out()).contains("No source is configured").endsWith("1 fault, 1 warning.\n");
    assertThat(exit.status()).isEqualTo(1);
  }

  @Test
  void eachTokenIsDescribedAndNoneIsShown() {
    Child.Exit exit =
        new Product()
            .settings(
                """
        api:
          token: tiny-one
          tokens: [{name: agents, token: 0123456789abcdef, sources: [shpo]}]
          tls: {cert: absent.pem, key: absent.key}
        sources: [{name: shop, type: sample}]
        """)
            .run("doctor");
    assertThat(exit.out())
        .contains(
            "short enough to guess",
            "May read; sources: shpo.",
            "Did you mean \"shop\"?",
            "absent.pem")
        .doesNotContain("tiny-one", "0123456789abcdef")
        .endsWith("1 fault, 2 warnings.\n");
  }

  @Test
  void theDemoIsWell() {
    Child.Exit exit = new Product().run("doctor", "--demo");
    assertThat(exit.out()).endsWith("No faults.\n");
    assertThat(exit.status()).isZero();
  }

  @Test
  void filesAsPeopleSaveThemSendTheSameRequest() throws IOException {
    FakeUpstream upstream = withClock(Duration.ZERO);
    Product product =
        new Product()
            .settings(
                """
        \ufeffsources:\s\s
          - name: prod\s
            type: prometheus\s
            url: %s/\s\s
            tenant: ${TEAM}
            auth:
              bearer_file: token.txt\s
        """
                    .formatted(upstream.url())
                    .replace("\n", "\r\n"));
    Files.writeString(product.settingsFile().resolveSibling("token.txt"), "\ufeffs3cret-token\r\n");
    Files.writeString(product.home().resolve("vars"), "\ufeffexport TEAM = team-a \r\n\r\n");

    assertThat(product.run("doctor", "--env-file", "vars").out())
        .containsPattern("prod +prometheus of unknown version answered");

    assertThat(upstream.requests().getFirst().getPath().getValue())
        .isEqualTo(upstream.at("/api/v1/query").getPath().getValue());
    assertThat(upstream.requests().getFirst().getFirstHeader("Authorization"))
        .isEqualTo("Bearer s3cret-token");
    assertThat(upstream.requests().getFirst().getFirstHeader("X-Scope-OrgID")).isEqualTo("team-a");
  }
}

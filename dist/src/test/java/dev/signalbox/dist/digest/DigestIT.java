package dev.signalbox.dist.digest;

import static dev.signalbox.dist.harness.Programs.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockserver.model.HttpResponse.response;

import dev.signalbox.dist.harness.Child;
import dev.signalbox.dist.harness.HttpClient;
import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import dev.signalbox.dist.harness.RealPostgres;
import dev.signalbox.dist.harness.RealPrometheus;
import dev.signalbox.dist.harness.StdioClient;
import dev.signalbox.testkit.FakeUpstream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The packaged digest, against real Prometheus, Alertmanager and PostgreSQL. */
@Tag(Programs.EXTERNAL)
class DigestIT {
  private static final Duration WAIT = Duration.ofSeconds(90);
  private static final long NOW = Instant.now().getEpochSecond() / 60 * 60;
  private static RealPrometheus prometheus;
  private static RealPostgres postgres;
  private static Child alertmanager;
  private static String alertmanagerUrl;

  private final FakeUpstream mock = new FakeUpstream().answer("/hook", "{}");

  /**
   * Old has fired for three days. Flap fired three times for ten minutes, five hours ago. The
   * server scraped nothing for two hours, 30 hours ago.
   */
  @BeforeAll
  static void start() throws IOException {
    String address = "127.0.0.1:" + Programs.freePort();
    alertmanagerUrl = "http://" + address;
    Path folder = Programs.scratch("alertmanager");
    Path config =
        Files.writeString(
            folder.resolve("am.yml"), "route: {receiver: none}\nreceivers: [{name: none}]\n");
    alertmanager =
        Child.start(
            Programs.path("debian/usr/bin/prometheus-alertmanager"),
            "--config.file=" + config,
            "--storage.path=" + folder,
            "--web.listen-address=" + address,
            "--cluster.listen-address=");
    postgres = RealPostgres.start();
    prometheus =
        RealPrometheus.start(
            out -> {
              for (long at = NOW - 3 * 86_400; at <= NOW - 60; at += 60) {
                out.write(
                    "ALERTS{alertname=\"Old\",alertstate=\"firing\",severity=\"critical\"} 1 "
                        + at
                        + "\n");
              }
              for (long at = NOW - 3 * 86_400; at <= NOW - 60; at += 60) {
                if (at < NOW - 30 * 3600 || at > NOW - 28 * 3600) {
                  out.write("up{job=\"shop\"} 1 " + at + "\n");
                }
              }
              for (int minute = 0; minute < 60; minute++) {
                if (minute % 20 < 10) {
                  out.write(
                      "ALERTS{alertname=\"Flap\",alertstate=\"firing\"} 1 "
                          + (NOW - 18_000 + 60 * minute)
                          + "\n");
                }
              }
            },
            "global: {evaluation_interval: 1s, external_labels: {cluster: a}}\nscrape_configs: [{job_name: self, static_configs: [{targets: ['SELF']}]}]\nrule_files: [rules.yml]\nalerting: {alertmanagers: [{static_configs: [{targets: ['"
                + address
                + "']}]}]}\n",
            "groups: [{name: g, rules: [{alert: Old, expr: 'vector(1)', labels: {severity: critical}}]}]");
    await("the alert", WAIT, () -> prometheus.api("alerts").toString().contains("firing"));
  }

  @AfterAll
  static void stop() {
    prometheus.close();
    alertmanager.close();
    postgres.close();
  }

  private Product product(String digest) {
    return new Product()
        .settings(
            """
        api: {tokens: [{name: team, token: team-token-0123456789, scope: write, sources: [gone]}]}
        sources:
          - {name: prod, type: prometheus, url: '%s'}
          - {name: gone, type: prometheus, url: '%s'}
        digest: {notify: [{name: ops, type: webhook, url: '%s/hook'}], %s}
        """
                .formatted(
                    prometheus.url(),
                    new FakeUpstream().answer(".*", 503, "text/plain", "down").url(),
                    mock.url(),
                    digest));
  }

  private long delivered() {
    return mock.server().retrieveRecordedRequests(mock.at("/hook")).length;
  }

  @Test
  void reportsHoldsDeliveryAndKeepsTokensToTheirSources() {
    Product product = product("");
    try (HttpClient server = product.serve();
        StdioClient reader = product.stdio()) {
      HttpClient team = server.as("team-token-0123456789");
      assertThat(team.send("POST", "/api/maintenance", "{\"duration\":\"1h\"}").statusCode())
          .isEqualTo(403);
      String window =
          "/api/maintenance/"
              + McpClient.JSON
                  .readTree(
                      server
                          .send(
                              "POST",
                              "/api/maintenance",
                              "{\"source\":\"prod\",\"duration\":\"1h\"}")
                          .body())
                  .path("id");
      assertThat(server.send("POST", "/api/digest/trigger", null).body()).contains("done");
      JsonNode latest = reader.call("get_latest_digest").structure();
      assertThat(latest.at("/report/verdict").toString())
          .isEqualTo("{\"severity\":\"critical\",\"healthy\":false,\"unresolved\":1}");
      assertThat(latest.at("/report/body").asString())
          .containsPattern("Old fires since .* \\((1d|23h5.m)\\)")
          .contains("Flap (warning) fired 3 times and cleared");
      assertThat(latest.at("/report/deliveries/0/status").asString()).isEqualTo("held");
      assertThat(latest.at("/others/0/verdict").toString()).contains("warning", "false");

      assertThat(team.call("trigger_digest", "source", "prod").isError()).isTrue();
      assertThat(team.call("trigger_digest").text()).contains("done");
      assertThat(team.call("list_reports").structure().path("reports_total").asInt()).isEqualTo(2);
      assertThat(
              List.of(
                  team.call("get_latest_digest").text(),
                  team.send("GET", "/sources", null).body(),
                  team.send("GET", "/api/maintenance", null).body()))
          .noneMatch(text -> text.contains("prod"));
      assertThat(team.send("DELETE", window, null).statusCode()).isEqualTo(404);
      await("the reports of gone", WAIT, () -> delivered() == 2);
      assertThat(server.send("DELETE", window, null).statusCode()).isEqualTo(200);
      await("the held report", WAIT, () -> delivered() == 3);
    }
  }

  @Test
  void aCoveredAlertAppearsOnceAndHistoryFindsFlapping() {
    try (StdioClient client =
        new Product()
            .settings(
                "sources: [{name: prod, type: prometheus, url: '%s'}, {name: am, type: alertmanager, url: '%s', covers: [prod]}]"
                    .formatted(prometheus.url(), alertmanagerUrl))
            .stdio()) {
      // Prometheus takes seconds to find its Alertmanager, and repeats an alert only after a
      // minute.
      HttpClient.fetch(
          "POST",
          alertmanagerUrl + "/api/v2/alerts",
          "[{\"labels\":{\"alertname\":\"Old\",\"severity\":\"critical\",\"cluster\":\"a\"}}]");
      HttpClient.fetch(
          "POST",
          alertmanagerUrl + "/api/v2/silences",
          "{\"matchers\":[{\"name\":\"alertname\",\"value\":\"Old\",\"isRegex\":false}],\"startsAt\":\"%s\",\"endsAt\":\"%s\",\"createdBy\":\"test\",\"comment\":\"known\"}"
              .formatted(Instant.now(), Instant.now().plusSeconds(3600)));
      await(
          "the silence", WAIT, () -> client.call("get_active_alerts").text().contains("silenced"));
      assertThat(client.call("get_active_alerts").structure().path("scraped_alerts_total").asInt())
          .isEqualTo(1);
      assertThat(client.call("get_active_alerts", "source", "prod").text()).contains("firing");
      JsonNode history =
          client.call("get_alert_history", "match", "{alertname=~\"Fl.*\"}").structure();
      assertThat(history.path("alerts_total").asInt()).isEqualTo(1);
      assertThat(history.at("/alerts/0").toString())
          .contains("\"flapping\":true", "\"episodes_total\":3");
      assertThat(history.at("/sources_unread/0/source").asString()).isEqualTo("am");
    }
  }

  @Test
  void twoReplicasMakeOneReportAndOneDelivery() throws Exception {
    mock.server()
        .when(mock.at("/chat/completions"))
        .respond(response("{}").withDelay(TimeUnit.SECONDS, 2));
    String digest =
        "schedule: '0 0 1 1 *', trends: never, database: '"
            + postgres.newDatabase("replicas")
            + "', llm: {provider: openai, model: m, url: '"
            + mock.url()
            + "'}";
    try (HttpClient one = product(digest).serve();
        HttpClient two = product(digest).serve();
        Connection sql = postgres.connect("replicas")) {
      await(
          "the plan",
          WAIT,
          () -> count(sql, "periods WHERE type = 'digest' AND scheduled_at > 0") == 2);
      sql.createStatement().execute("UPDATE signalbox_periods SET scheduled_at = 0");
      await(
          "the scheduled reports", WAIT, () -> count(sql, "deliveries WHERE due_at IS NULL") == 2);
      try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
        List<Future<String>> answers =
            Stream.of(one, two)
                .map(
                    server ->
                        threads.submit(
                            () ->
                                server
                                    .call("trigger_digest", "source", "prod")
                                    .structure()
                                    .path("status")
                                    .asString()))
                .toList();
        assertThat(List.of(answers.get(0).get(), answers.get(1).get()))
            .containsExactlyInAnyOrder("done", "already_running");
      }
      await("the triggered report", WAIT, () -> count(sql, "deliveries WHERE due_at IS NULL") >= 3);
      assertThat(two.call("list_reports").structure().path("reports_total").asInt()).isEqualTo(3);
      assertThat(
              one.call("list_reports", "source", "prod", "type", "digest")
                  .structure()
                  .path("reports_total")
                  .asInt())
          .isEqualTo(2);
      assertThat(delivered()).isEqualTo(3);
      assertThat(one.child().err() + two.child().err())
          .doesNotContain("ERROR", "SLF4J", "test-password");
    }
  }

  @Test
  void aTriggerTakesNothingFromTheScheduleAndAnOutageClosesNoEpisode() throws Exception {
    String database = "database: '" + postgres.newDatabase("periods") + "'";
    Product product =
        new Product()
            .variable("PROMETHEUS_URL", prometheus.url())
            .settings("digest: {schedule: '0 0 1 1 *', trends: never, " + database + "}");
    try (HttpClient server = product.serve();
        Connection sql = postgres.connect("periods")) {
      await("the plan", WAIT, () -> count(sql, "periods WHERE scheduled_at > 0") == 1);
      long since = (NOW - 6 * 3600) * 1000;
      sql.createStatement().execute("UPDATE signalbox_periods SET covered_until = " + since);
      assertThat(server.call("trigger_digest").text()).contains("done");
      sql.createStatement().execute("UPDATE signalbox_periods SET scheduled_at = 0");
      await("the scheduled report", WAIT, () -> count(sql, "reports") == 2);
      assertThat(count(sql, "reports WHERE body LIKE '%Flap%' AND period_start = " + since))
          .isEqualTo(2);
      assertThat(count(sql, "periods WHERE covered_until > " + since)).isEqualTo(1);

      product.variable("PROMETHEUS_URL", mock.answer("/api/.*", 503, "text/plain", "down").url());
      server.child().close();
      assertThat(product.run("call", "trigger_digest").out()).contains("done");
      assertThat(
              count(
                  sql,
                  "reports WHERE body LIKE '%Could not read the source%Old fires%' OR body LIKE '%Old fires%Could not read the source%'"))
          .isEqualTo(1);
      assertThat(count(sql, "reports WHERE healthy = 0 AND unresolved = 1")).isEqualTo(3);
      assertThat(count(sql, "episodes WHERE ended_at IS NOT NULL")).isZero();
    }
  }

  @Test
  void aServerThatDidNotRunIsNotQuiet() throws Exception {
    Product product =
        new Product()
            .variable("PROMETHEUS_URL", prometheus.url())
            .settings(
                "digest: {ignore_alerts: [Old, Flap], database: '"
                    + postgres.newDatabase("silent")
                    + "'}");
    try (HttpClient server = product.serve();
        Connection sql = postgres.connect("silent")) {
      server.call("trigger_digest");
      assertThat(server.call("get_latest_digest").text()).contains("\"healthy\":true");
      sql.createStatement()
          .execute("UPDATE signalbox_periods SET covered_until = " + (NOW - 36 * 3600) * 1000);
      server.call("trigger_digest");
      assertThat(server.call("get_latest_digest").text())
          .contains("\"healthy\":false", "no sign of having run");
      assertThat(server.call("get_alert_history", "start", "-20d", "end", "-19d").text())
          .contains("partial", "no sign of having run");
    }
  }

  @Test
  void aReadOnlyInstallRunsAndAFolderThatForbidsExecutionIsNamed() {
    ProcessBuilder command =
        new Product()
            .variable("PROMETHEUS_URL", prometheus.url())
            .settings("digest: {database: " + Programs.scratch("archive") + "/a.db}")
            .command();
    command.command(
        "unshare",
        "-rm",
        "sh",
        "-c",
        "mount --bind -o ro $0 $0 && mount -t tmpfs -o noexec none $1 && $0/bin/signalbox call trigger_digest && SIGNALBOX_JAVA_OPTS=-Djava.io.tmpdir=$1 $0/bin/signalbox call list_reports 2>&1",
        Product.HOME.toString(),
        Programs.scratch("noexec").toString());
    Child.Exit exit = new Child(command, false).exit();
    assertThat(exit.out())
        .as(exit.err())
        .containsSubsequence("done", "cannot be unpacked and run in")
        .doesNotContain("\tat ");
  }

  /** Killed while it holds the cycle's lock, while it delivers, and amid a run of cycles. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aKilledProcessLeavesWholeReportsAndNoLock(boolean shared) throws Exception {
    Path temporary = Programs.scratch("tmp");
    String database =
        shared
            ? "database: '" + postgres.newDatabase("killed") + "'"
            : "database: " + Programs.scratch("archive") + "/a.db";
    FakeUpstream stuck = new FakeUpstream().hang(".*");
    Product plain =
        product(database).variable("SIGNALBOX_JAVA_OPTS", "-Djava.io.tmpdir=" + temporary);
    for (String setting :
        List.of(
            "llm: {provider: openai, model: m, url: '%s'}",
            "notify: [{name: ops, type: webhook, url: '%s'}]")) {
      int before = stuck.requests().size();
      Product product =
          new Product()
              .variable("PROMETHEUS_URL", prometheus.url())
              .variable("SIGNALBOX_JAVA_OPTS", "-Djava.io.tmpdir=" + temporary)
              .settings("digest: {" + database + ", " + setting.formatted(stuck.url()) + "}");
      Child child = new Child(product.command("call", "trigger_digest"), false);
      await("the cycle to get there", WAIT, () -> stuck.requests().size() > before);
      child.process().destroyForcibly().waitFor();
    }
    assertThat(temporary).isEmptyDirectory();
    try (HttpClient server = plain.serve()) {
      await("the delivery that was cut off", WAIT, () -> delivered() == 1);
      CompletableFuture.runAsync(
          () -> IntStream.range(0, 500).forEach(_ -> server.call("trigger_digest")));
      await("some cycles", WAIT, () -> delivered() > 6);
      server.child().process().destroyForcibly().waitFor();
    }
    JsonNode reports =
        plain
            .run("call", "list_reports", "limit=200", "--output", "json")
            .json()
            .findPath("reports");
    assertThat(reports.valueStream())
        .hasSizeGreaterThan(6)
        .allMatch(
            report ->
                report.path("body").asString().contains("Digest, ")
                    && report.path("deliveries").size() == 1);
    assertThat(plain.run("call", "trigger_digest").out())
        .contains("done")
        .doesNotContain("Another cycle");
  }

  @Test
  void aFullDiskIsNamedAndLosesNothing() {
    Path disk = Programs.scratch("disk");
    ProcessBuilder command =
        new Product()
            .variable("PROMETHEUS_URL", prometheus.url())
            .settings("digest: {database: " + disk + "/a.db}")
            .command();
    command.command(
        "unshare",
        "-rm",
        "sh",
        "-c",
        "mount -t tmpfs -o size=1m none $0 && $1 call trigger_digest; head -c 2000000 /dev/zero > $0/filler; $1 call trigger_digest 2>&1; $1 call list_reports",
        disk.toString(),
        command.command().getFirst());
    Child.Exit exit = new Child(command, false).exit();
    assertThat(exit.out())
        .as(exit.err())
        .containsSubsequence(
            "done", "could not be written: its disk is full", "\"reports_total\":1");
  }

  private static long count(Connection sql, String rows) throws Exception {
    try (ResultSet result =
        sql.createStatement().executeQuery("SELECT COUNT(*) FROM signalbox_" + rows)) {
      result.next();
      return result.getLong(1);
    }
  }
}

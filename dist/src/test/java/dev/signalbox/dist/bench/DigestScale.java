package dev.signalbox.dist.bench;

import static java.util.stream.Collectors.joining;

import dev.signalbox.dist.harness.HttpClient;
import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.dist.harness.Programs;
import dev.signalbox.dist.harness.RealPostgres;
import dev.signalbox.dist.harness.StdioClient;
import dev.signalbox.testkit.FakeUpstream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.mockserver.model.HttpResponse;

/**
 * The archive's reads at some sizes (default 10,000 and 100,000 reports), a cycle over twenty slow
 * sources, and stdio's start.
 */
public final class DigestScale {
  private DigestScale() {}

  public static void main(String[] arguments) throws Exception {
    System.out.println("| Case | Median ms |\n|---|---|");
    try (RealPostgres postgres = RealPostgres.start()) {
      for (String size : arguments.length == 0 ? new String[] {"10000", "100000"} : arguments) {
        Path file = Programs.scratch("archive").resolve("a.db");
        reads(
            "SQLite",
            file.toString(),
            () -> DriverManager.getConnection("jdbc:sqlite:" + file),
            Integer.parseInt(size));
        reads(
            "PostgreSQL",
            postgres.newDatabase("size" + size),
            () -> postgres.connect("size" + size),
            Integer.parseInt(size));
      }
    }
    FakeUpstream slow = new FakeUpstream();
    slow.server()
        .when(slow.at("/api/v2/alerts"))
        .respond(HttpResponse.response("[]").withDelay(TimeUnit.SECONDS, 1));
    slow.answer(
        "/api/v2/status",
        "{\"uptime\":\"2020-01-01T00:00:00Z\",\"versionInfo\":{\"version\":\"0\"}}");
    String sources =
        IntStream.range(0, 20)
            .mapToObj(i -> "{name: s" + i + ", type: alertmanager, url: '" + slow.url() + "'}")
            .collect(joining(", ", "sources: [", "]\n"));
    try (HttpClient server = new Product().settings(sources).serve()) {
      time(
          "A digest of one source that takes 1 s",
          3,
          () -> expect(server.call("trigger_digest", "source", "s0"), "done"));
      time(
          "A digest of twenty such sources",
          3,
          () -> expect(server.call("trigger_digest"), "done"));
    }
    for (String settings : List.of("", "digest: {schedule: '0 8 * * *'}")) {
      Product product = new Product().settings(settings);
      time(
          "stdio, from spawn to its catalog and exit, "
              + (settings.isEmpty() ? "without" : "with")
              + " a digest section",
          5,
          () -> {
            try (StdioClient client = product.stdio()) {
              client.tools();
            }
          });
    }
    System.exit(0);
  }

  private static void reads(String engine, String database, Callable<Connection> connect, int size)
      throws Exception {
    Product product =
        new Product()
            .settings(
                "sources: [{name: s0, type: sample}]\ndigest: {database: '" + database + "'}");
    try (HttpClient server = product.serve()) {
      server.send("POST", "/api/maintenance", "{\"duration\":\"1s\"}");
    }
    try (Connection connection = connect.call();
        Statement sql = connection.createStatement()) {
      sql.execute(
          """
          WITH RECURSIVE n(i) AS (SELECT CAST(1 AS BIGINT) UNION ALL SELECT i + 1 FROM n WHERE i < %d)
          INSERT INTO signalbox_reports SELECT i, CASE WHEN i %% 7 = 0 THEN 'trends' ELSE 'digest' END,
            's' || (i %% 20), 1767225600000 + i * 600000, 0, 0, 1, 0, 0, 'warning', 0, 1, '%s' FROM n"""
              .formatted(size, "A finding. ".repeat(90)));
      sql.execute(
          "INSERT INTO signalbox_periods (source, type) SELECT DISTINCT source, type FROM signalbox_reports");
      sql.execute(
          "INSERT INTO signalbox_deliveries (report_id, channel, type, attempts) SELECT id, 'ops', 'slack', 1 FROM signalbox_reports");
      if (engine.equals("PostgreSQL")) {
        sql.execute("VACUUM ANALYZE");
      }
    }
    try (StdioClient client = product.stdio()) {
      String where = engine + ", " + size + " reports: ";
      time(
          where + "latest digest",
          101,
          () -> expect(client.call("get_latest_digest"), "\"found\":true"));
      time(
          where + "page by source, type and month",
          101,
          () ->
              expect(
                  client.call("list_reports", "source", "s3", "type", "digest", "month", "2026-01"),
                  "A finding"));
      time(
          where + "page by type",
          101,
          () -> expect(client.call("list_reports", "type", "digest"), "A finding"));
    }
  }

  private static void expect(McpClient.Called called, String text) {
    if (!called.text().contains(text)) {
      throw new AssertionError(called.text());
    }
  }

  private static void time(String name, int runs, Runnable work) {
    double[] millis =
        IntStream.range(0, runs)
            .mapToDouble(
                _ -> {
                  long start = System.nanoTime();
                  work.run();
                  return (System.nanoTime() - start) / 1e6;
                })
            .sorted()
            .toArray();
    System.out.printf(Locale.ROOT, "| %s | %.1f |%n", name, millis[runs / 2]);
  }
}

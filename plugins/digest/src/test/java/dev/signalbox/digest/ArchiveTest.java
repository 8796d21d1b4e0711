package dev.signalbox.digest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.signalbox.digest.settings.Location;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveTest {
  @TempDir Path folder;

  @Test
  void readingCreatesNothing() {
    try (Rig rig = new Rig(folder.resolve("new/a.db"), "")) {
      rig.stage.broken = Set.of("all");
      assertThat(rig.latest().at("/found")).isEqualTo(false);
      assertThat(rig.host.call("list_reports").at("/reports_total")).isEqualTo(0);
      assertThat(rig.host.call("list_reports", "source", "prud").text()).contains("Did you mean");
      assertThat(rig.host.call("get_source_health").at("/sources/0/name")).isEqualTo("stage");
      assertThat(folder).isEmptyDirectory();
    }
  }

  /** The fixture was written by version 1, and is never written again. */
  @Test
  void opensVersionOneAndRefusesANewerOne() throws Exception {
    Path file = Files.copy(Path.of("src/test/resources/version-1.db"), folder.resolve("a.db"));
    try (Rig rig = new Rig(file, "")) {
      assertThat(rig.latest().text()).contains("DiskFull fires", "\"unresolved\":1", "\"pending\"");
      rig.prod.alerts = List.of(Rig.alert("DiskFull", "critical", Rig.START, ""));
      rig.now = rig.now.plus(Duration.ofHours(2));
      assertThat(rig.trigger().text())
          .contains("DiskFull fires since 3 Jan 07:00")
          .doesNotContain("cleared");
      try (var connection = DriverManager.getConnection("jdbc:sqlite:" + file)) {
        connection.createStatement().execute("INSERT INTO signalbox_schema VALUES (99)");
      }
      byte[] before = Files.readAllBytes(file);
      assertThat(List.of(rig.latest().text(), rig.host.call("trigger_digest").text()))
          .allMatch(text -> text.contains("format 99, from a newer Signalbox"));
      assertThat(file).hasBinaryContent(before);
    }
  }

  @Test
  void retentionDropsOldHealthAndEndedEpisodesButNoReportOrOpenEpisode() throws Exception {
    Path file = folder.resolve("a.db");
    try (Rig rig = new Rig(file, "trends: never")) {
      rig.prod.alerts =
          List.of(
              Rig.alert("Brief", "warning", Rig.START, ""),
              Rig.alert("Lasting", "warning", Rig.START, ""));
      long first = ((Number) rig.trigger().at("/report/id")).longValue();
      rig.prod.alerts = rig.prod.alerts.subList(1, 2);
      try (var connection = DriverManager.getConnection("jdbc:sqlite:" + file)) {
        connection
            .createStatement()
            .execute(
                "INSERT INTO signalbox_health VALUES ('removed', 'shop', NULL, "
                    + Rig.START.toEpochMilli()
                    + ")");
      }
      rig.tick("29d");
      assertThat(count(file, "health WHERE source = 'removed'")).isEqualTo(1);
      rig.tick("2d");
      assertThat(count(file, "health WHERE source = 'removed'")).isZero();
      assertThat(count(file, "health")).isEqualTo(3);
      assertThat(count(file, "episodes")).isEqualTo(2);
      rig.tick("90d");
      assertThat(count(file, "episodes")).isEqualTo(1);
      assertThat(rig.latest().text()).contains("Lasting fires since 6 Jan 07:00");
      assertThat(count(file, "reports WHERE id = " + first)).isEqualTo(1);
    }
  }

  private static long count(Path file, String rows) throws Exception {
    try (var connection = DriverManager.getConnection("jdbc:sqlite:" + file)) {
      return connection
          .createStatement()
          .executeQuery("SELECT COUNT(*) FROM signalbox_" + rows)
          .getLong(1);
    }
  }

  @Test
  void tellsAUrlFromAFileAndShowsNoPassword() {
    Location server =
        Location.of(
            Path.of("/etc/x").resolve("postgresql://me:p%2Fa+s@s@db_1:5433/box?sslmode=require"));
    assertThat(server)
        .isEqualTo(
            new Location.Server(
                "db_1:5433",
                "box",
                Map.of("user", "me", "password", "p/a+s@s", "sslmode", "require")))
        .hasToString("postgresql://db_1:5433");
    assertThatThrownBy(() -> Location.of(Path.of("/etc/mysql://me:secret@db/box")))
        .hasMessageContaining("neither a file")
        .hasMessageNotContaining("secret");
  }
}

package dev.signalbox.dist.harness;

import static dev.signalbox.dist.harness.Programs.unchecked;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.host.Folders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.stream.Stream;

/** Debian's PostgreSQL on loopback. It refuses to run as root, so under root it runs as nobody. */
public record RealPostgres(Child child, int port, Path folder) implements AutoCloseable {
  public static RealPostgres start() {
    return unchecked(
        () -> {
          Path bin;
          try (Stream<Path> versions =
              Files.list(Path.of(Programs.path("debian/usr/lib/postgresql")))) {
            bin = versions.findFirst().orElseThrow().resolve("bin");
          }
          Path folder = Files.createTempDirectory("signalbox-postgres");
          String user = "";
          if (System.getProperty("user.name").equals("root")) {
            Files.setOwner(
                folder,
                folder
                    .getFileSystem()
                    .getUserPrincipalLookupService()
                    .lookupPrincipalByName("nobody"));
            user = "setpriv --reuid=nobody --regid=nogroup --clear-groups ";
          }
          int port = Programs.freePort();
          String script =
              "cd $1 && echo test-password > password && $2$0/initdb -D data -U box --pwfile=password -A scram-sha-256 -E UTF8 --no-locale -N && exec $2$0/postgres -D data -h 127.0.0.1 -p $3 -k '' -F -c jit=off";
          RealPostgres server =
              new RealPostgres(
                  Child.start(
                      "sh", "-c", script, bin.toString(), folder.toString(), user, "" + port),
                  port,
                  folder);
          Programs.await(
              "PostgreSQL",
              Duration.ofSeconds(90),
              () -> !server.child.process().isAlive() || server.newDatabase("ready") != null);
          assertThat(server.child.process().isAlive()).as(server.child.err()).isTrue();
          return server;
        });
  }

  /** Makes a database, and gives its URL as settings write it. */
  public String newDatabase(String name) {
    return unchecked(
        () -> {
          try (Connection connection = connect("postgres")) {
            connection.createStatement().execute("CREATE DATABASE " + name);
          }
          return "postgresql://box:test-password@127.0.0.1:" + port + "/" + name;
        });
  }

  public Connection connect(String database) {
    return unchecked(
        () ->
            DriverManager.getConnection(
                "jdbc:postgresql://127.0.0.1:" + port + "/" + database, "box", "test-password"));
  }

  @Override
  public void close() {
    child.close();
    Folders.delete(folder);
  }
}

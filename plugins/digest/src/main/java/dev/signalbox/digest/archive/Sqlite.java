package dev.signalbox.digest.archive;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.SQLiteOpenMode;
import org.sqlite.jdbc4.JDBC4Connection;

/**
 * An archive in one file, which is open only during a transaction. It keeps the rollback journal:
 * with a write-ahead log, a reader would create files and need a folder that it may write to.
 */
record Sqlite(Path file) implements Engine {
  // While the plugin is replaced, the process has two copies of SQLite, and file locks do not keep
  // them apart. A literal is one object in every class loader, so both take turns on this one.
  private static final Object PROCESS = "dev.signalbox.digest.sqlite";
  private static final String UNPACK_TO = "org.sqlite.tmpdir";
  private static final AtomicBoolean LOADED = new AtomicBoolean();

  @Override
  public boolean mayExist() {
    return !Files.notExists(file);
  }

  @Override
  public <T> T transact(boolean writing, Function<Sql, T> work) throws SQLException, IOException {
    SQLiteConfig config = new SQLiteConfig();
    config.setBusyTimeout(10_000);
    config.setTempStore(SQLiteConfig.TempStore.MEMORY);
    config.setGetGeneratedKeys(false);
    if (writing) {
      Files.createDirectories(requireNonNull(file.getParent()));
    } else {
      config.resetOpenMode(SQLiteOpenMode.CREATE);
    }
    synchronized (PROCESS) {
      loadLibrary();
      // Not through the driver, whose class registers itself and so would pin this class loader.
      try (Connection connection =
          new JDBC4Connection("jdbc:sqlite:", file.toUri().toString(), config.toProperties())) {
        Sql sql = new Sql(connection);
        // Unlike a read-only handle, this can still discard what a killed writer left half done.
        sql.update("PRAGMA query_only = " + !writing);
        sql.update(writing ? "BEGIN IMMEDIATE" : "BEGIN");
        T result = work.apply(sql);
        sql.update("COMMIT");
        return result;
      }
    }
  }

  @Override
  public boolean hasTable(Sql sql, String name) {
    return sql.number("SELECT COUNT(*) FROM sqlite_master WHERE name = ?", name) > 0;
  }

  @Override
  public Claim claim(List<String> names) throws IOException {
    Path folder = Files.createDirectories(Path.of(file.toRealPath() + ".locks"));
    Map<String, Runnable> held = new HashMap<>();
    Claim claim = new Claim(held.keySet(), () -> held.values().forEach(Runnable::run));
    try {
      for (String name : names) {
        lock(folder.resolve(Fingerprint.of(Map.of("lock", name)).substring(0, 32)))
            .ifPresent(release -> held.put(name, release));
      }
      return claim;
    } catch (IOException | RuntimeException e) {
      claim.close();
      throw e;
    }
  }

  @Override
  public void close() {}

  /**
   * Closing any handle of a file drops the whole process's lock on it. So a lock is first taken
   * within the process, in the one map that all class loaders share.
   */
  private static Optional<Runnable> lock(Path path) throws IOException {
    String key = "signalbox.lock." + path;
    if (System.getProperties().putIfAbsent(key, "held") != null) {
      return Optional.empty();
    }
    FileChannel channel = null;
    boolean locked = false;
    try {
      FileChannel opened =
          FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      channel = opened;
      locked = opened.tryLock() != null;
      return locked ? Optional.of(() -> unlock(key, opened)) : Optional.empty();
    } finally {
      if (!locked) {
        unlock(key, channel);
      }
    }
  }

  private static void unlock(String key, @Nullable FileChannel channel) {
    try {
      if (channel != null) {
        channel.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      System.clearProperty(key);
    }
  }

  /**
   * The driver would leave its unpacked library until a clean exit, which a killed process never
   * has.
   */
  private static void loadLibrary() throws IOException {
    if (LOADED.get()) {
      return;
    }
    String before = System.getProperty(UNPACK_TO);
    Path temporary = Path.of(requireNonNullElse(before, System.getProperty("java.io.tmpdir")));
    try {
      Path folder = Files.createTempDirectory(temporary, "signalbox-sqlite");
      try {
        System.setProperty(UNPACK_TO, folder.toString());
        LOADED.set(SQLiteJDBCLoader.initialize());
      } finally {
        System.getProperties().compute(UNPACK_TO, (_, _) -> before);
        try (Stream<Path> unpacked = Files.list(folder)) {
          for (Path path : unpacked.toList()) {
            Files.delete(path);
          }
        }
        Files.delete(folder);
      }
    } catch (Exception e) {
      throw new IOException(
          "SQLite's library cannot be unpacked and run in "
              + temporary
              + "; name another folder with SIGNALBOX_JAVA_OPTS=-Djava.io.tmpdir=FOLDER",
          e);
    }
  }
}

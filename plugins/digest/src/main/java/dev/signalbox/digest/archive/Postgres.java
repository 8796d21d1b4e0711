package dev.signalbox.digest.archive;

import dev.signalbox.digest.settings.Location;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.postgresql.Driver;

/**
 * An archive that replicas share. Its locks belong to transactions, so it also works through a
 * pooler.
 */
final class Postgres implements Engine {
  private static final int AT_ONCE = 4;
  private static final String KEY = "(hashtextextended(COALESCE(current_schema(), '') || ?, 0))";

  private final Location.Server server;
  private final BlockingQueue<Connection> idle = new LinkedBlockingQueue<>(AT_ONCE);
  private final Semaphore turns = new Semaphore(AT_ONCE, true);
  private volatile boolean closed;

  Postgres(Location.Server server) {
    this.server = server;
  }

  @Override
  public boolean mayExist() {
    return true;
  }

  @Override
  public <T> T transact(boolean writing, Function<Sql, T> work) throws SQLException, IOException {
    try {
      turns.acquire();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the work was canceled");
    }
    try {
      Connection connection = borrow();
      try {
        Sql sql = new Sql(connection);
        if (writing) {
          sql.update(
              "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '20s'");
          sql.update("SELECT pg_advisory_xact_lock" + KEY, "signalbox write");
        } else {
          sql.update("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
        }
        T result = work.apply(sql);
        connection.commit();
        return result;
      } finally {
        giveBack(connection);
      }
    } finally {
      turns.release();
    }
  }

  @Override
  public boolean hasTable(Sql sql, String name) {
    // A query, because the session's cache of names may lag behind a replica that just made the
    // table.
    return sql.number(
            "SELECT COUNT(*) FROM pg_class WHERE relname = CAST(? AS name) AND pg_table_is_visible(oid)",
            name)
        > 0;
  }

  @Override
  public Claim claim(List<String> names) throws SQLException {
    Connection connection = borrow();
    try {
      Sql sql = new Sql(connection);
      // The server frees the locks of a machine that vanished without closing its connection.
      sql.update(
          "SET LOCAL idle_in_transaction_session_timeout = '15min'; SET LOCAL tcp_keepalives_idle = 30; SET LOCAL tcp_keepalives_interval = 10; SET LOCAL tcp_keepalives_count = 3");
      Set<String> held = new HashSet<>();
      for (String name : names) {
        if (sql.number(
                "SELECT CAST(pg_try_advisory_xact_lock" + KEY + " AS INTEGER)",
                "signalbox lock " + name)
            == 1) {
          held.add(name);
        }
      }
      return new Claim(held, () -> giveBack(connection));
    } catch (RuntimeException e) {
      giveBack(connection);
      throw e;
    }
  }

  @Override
  public void close() {
    closed = true;
    for (Connection connection = idle.poll(); connection != null; connection = idle.poll()) {
      discard(connection);
    }
  }

  private Connection borrow() throws SQLException {
    for (Connection connection = idle.poll(); connection != null; connection = idle.poll()) {
      if (connection.isValid(2)) {
        return connection;
      }
      discard(connection);
    }
    Properties properties = new Properties();
    // Statements are not kept on the server, whose general plans ignore how selective a filter is.
    properties.putAll(
        Map.of(
            "ApplicationName",
            "signalbox",
            "connectTimeout",
            "5",
            "socketTimeout",
            "30",
            "prepareThreshold",
            "0"));
    properties.putAll(server.properties());
    Connection connection =
        driver()
            .connect("jdbc:postgresql://" + server.hosts() + "/" + server.database(), properties);
    if (connection == null) {
      throw new SQLException("its URL is not valid");
    }
    connection.setAutoCommit(false);
    return connection;
  }

  /** The driver's class registers itself, which would keep this class loader alive. */
  private static synchronized Driver driver() throws SQLException {
    if (Driver.isRegistered()) {
      Driver.deregister();
    }
    return new Driver();
  }

  private void giveBack(Connection connection) {
    try {
      connection.rollback();
      if (!idle.offer(connection)) {
        discard(connection);
      }
    } catch (SQLException broken) {
      discard(connection);
    }
    if (closed) {
      close();
    }
  }

  private static void discard(Connection connection) {
    try {
      connection.close();
    } catch (SQLException alreadyGone) {
      // Nothing more can be done for it.
    }
  }
}

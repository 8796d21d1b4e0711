package dev.signalbox.digest.archive;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;

/** What differs between SQLite and PostgreSQL. */
interface Engine {
  /** False if there is surely no archive, which is then not opened. */
  boolean mayExist();

  /**
   * Reads from one snapshot, or writes while no one else does. Work that throws changes nothing.
   */
  <T> T transact(boolean writing, Function<Sql, T> work) throws SQLException, IOException;

  boolean hasTable(Sql sql, String name);

  /** Takes those of the named locks that are free. */
  Claim claim(List<String> names) throws SQLException, IOException;

  void close();
}

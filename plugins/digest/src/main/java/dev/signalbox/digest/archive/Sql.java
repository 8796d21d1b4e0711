package dev.signalbox.digest.archive;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One transaction. Times, flags and enums take their stored forms here. */
public final class Sql {
  /** Reads the current row. */
  interface Mapper<T> {
    T map(Row row) throws SQLException;
  }

  /** Carries a database's error to the {@link Archive}, which explains it. */
  static final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1;
    final SQLException reason;

    Fault(SQLException reason) {
      super(reason);
      this.reason = reason;
    }
  }

  /** A row, by column name. */
  record Row(ResultSet values) {
    String text(String column) throws SQLException {
      return values.getString(column);
    }

    @Nullable String textOrNull(String column) throws SQLException {
      return values.getString(column);
    }

    long number(String column) throws SQLException {
      return values.getLong(column);
    }

    int count(String column) throws SQLException {
      return values.getInt(column);
    }

    boolean flag(String column) throws SQLException {
      return count(column) != 0;
    }

    Instant time(String column) throws SQLException {
      return Instant.ofEpochMilli(number(column));
    }

    @Nullable Instant timeOrNull(String column) throws SQLException {
      return values.getObject(column) == null ? null : time(column);
    }

    <E extends Enum<E>> E choice(String column, Class<E> type) throws SQLException {
      return Enum.valueOf(type, text(column).toUpperCase(Locale.ROOT));
    }
  }

  private final Connection connection;

  Sql(Connection connection) {
    this.connection = connection;
  }

  int update(String statement, @Nullable Object... values) {
    try (PreparedStatement prepared = connection.prepareStatement(statement)) {
      bind(prepared, values);
      prepared.execute();
      return prepared.getUpdateCount();
    } catch (SQLException e) {
      throw new Fault(e);
    }
  }

  <T> List<T> list(Mapper<T> mapper, String query, @Nullable Object... values) {
    try (PreparedStatement prepared = connection.prepareStatement(query)) {
      bind(prepared, values);
      try (ResultSet rows = prepared.executeQuery()) {
        List<T> all = new ArrayList<>();
        while (rows.next()) {
          all.add(mapper.map(new Row(rows)));
        }
        return all;
      }
    } catch (SQLException e) {
      throw new Fault(e);
    }
  }

  <T> Optional<T> first(Mapper<T> mapper, String query, @Nullable Object... values) {
    return list(mapper, query, values).stream().findFirst();
  }

  /** The one value of an aggregate; zero for null. */
  long number(String query, @Nullable Object... values) {
    return list(row -> row.values().getLong(1), query, values).getFirst();
  }

  /**
   * An id above all others of a table; writers take turns, so nobody else gets it. It starts from
   * the clock, so that a new archive repeats no id that a receiver has already seen.
   */
  long nextId(String table, Instant now) {
    return Math.max(now.toEpochMilli(), number("SELECT MAX(id) FROM " + table) + 1);
  }

  /** The placeholders of an {@code IN} list. */
  static String marks(Collection<?> values) {
    return "(" + String.join(", ", Collections.nCopies(values.size(), "?")) + ")";
  }

  private static void bind(PreparedStatement statement, @Nullable Object[] values)
      throws SQLException {
    for (int i = 0; i < values.length; i++) {
      switch (values[i]) {
        case null -> statement.setNull(i + 1, Types.NULL);
        case Instant time -> statement.setLong(i + 1, time.toEpochMilli());
        case Boolean flag -> statement.setInt(i + 1, flag ? 1 : 0);
        case Enum<?> choice -> statement.setString(i + 1, choice.name().toLowerCase(Locale.ROOT));
        case Object other -> statement.setObject(i + 1, other);
      }
    }
  }
}

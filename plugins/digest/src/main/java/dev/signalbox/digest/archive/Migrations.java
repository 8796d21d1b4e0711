package dev.signalbox.digest.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Brings an archive to this version's format, by the numbered files beside this class. */
final class Migrations {
  static final int LATEST = 1;

  private Migrations() {}

  /** Zero for a database that has no archive in it. */
  static long version(Engine engine, Sql sql) {
    return engine.hasTable(sql, "signalbox_schema")
        ? sql.number("SELECT MAX(version) FROM signalbox_schema")
        : 0;
  }

  /** It runs in the caller's transaction, so an upgrade is whole or has not happened. */
  static void upgrade(Sql sql, long from) {
    for (long version = from + 1; version <= LATEST; version++) {
      for (String statement : script(version).replaceAll("(?m)^--.*", "").split(";")) {
        if (!statement.isBlank()) {
          sql.update(statement);
        }
      }
      sql.update("INSERT INTO signalbox_schema (version) VALUES (?)", version);
    }
  }

  private static String script(long version) {
    try (InputStream in = Migrations.class.getResourceAsStream(version + ".sql")) {
      return new String(requireNonNull(in).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

package dev.signalbox.digest.archive;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Failure;
import dev.signalbox.api.PluginContext;
import dev.signalbox.digest.settings.Location;
import dev.signalbox.digest.settings.Sections;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The archive that the settings name now. Nothing is opened until it is used, and every fault is a
 * {@link Failure}.
 */
public final class Archive implements AutoCloseable {
  private static final int SQLITE_BUSY = 5;
  private static final int SQLITE_FULL = 13;

  private record Opened(Location location, Engine engine) {}

  private interface Step<T> {
    T run(Opened opened) throws SQLException, IOException;
  }

  private final PluginContext context;
  private final Supplier<Sections> settings;
  private @Nullable Opened current;
  private boolean closed;

  public Archive(PluginContext context, Supplier<Sections> settings) {
    this.context = context;
    this.settings = settings;
  }

  /** Reads from one snapshot, and creates nothing. Empty if there is no archive yet. */
  public <T> Optional<T> read(Function<Sql, T> work) {
    return guarded(
        "read",
        opened ->
            !opened.engine().mayExist()
                ? Optional.<T>empty()
                : opened
                    .engine()
                    .transact(
                        false,
                        sql ->
                            version(opened, sql) == 0
                                ? Optional.<T>empty()
                                : Optional.of(work.apply(sql))));
  }

  /** Writes all or nothing, having made or upgraded the archive if need be. */
  public <T> T write(Function<Sql, T> work) {
    return guarded(
        "written",
        opened ->
            opened
                .engine()
                .transact(
                    true,
                    sql -> {
                      Migrations.upgrade(sql, version(opened, sql));
                      return work.apply(sql);
                    }));
  }

  /** As {@link #write}, with no result. */
  public void change(Consumer<Sql> work) {
    write(
        sql -> {
          work.accept(sql);
          return true;
        });
  }

  /** Takes those of the named locks that no thread or process holds. The archive must exist. */
  public Claim claim(List<String> names) {
    return guarded("locked", opened -> opened.engine().claim(names));
  }

  /** Where it is, fit to show. */
  public Location location() {
    Sections.Digest digest = settings.get().digest();
    if (context.demo() || digest.database() == null) {
      return new Location.File(context.dataFolder().resolve("signalbox.db").toAbsolutePath());
    }
    Location location = Location.of(digest.database());
    return location instanceof Location.Server server && digest.databasePassword() != null
        ? server.withPassword(digest.databasePassword().reveal())
        : location;
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (current != null) {
      current.engine().close();
    }
  }

  private synchronized Opened open(Location location) {
    if (closed) {
      throw new Failure(
          Failure.Kind.CANCELED, "The digest plugin is stopping", "Call again in a moment.");
    }
    if (current == null || !current.location().equals(location)) {
      if (current != null) {
        current.engine().close();
      }
      current =
          new Opened(
              location,
              switch (location) {
                case Location.File file -> new Sqlite(file.path());
                case Location.Server server -> new Postgres(server);
              });
    }
    return current;
  }

  private static long version(Opened opened, Sql sql) {
    long version = Migrations.version(opened.engine(), sql);
    if (version > Migrations.LATEST) {
      throw new Failure(
          Failure.Kind.NOT_CONFIGURED,
          "The archive ("
              + opened.location()
              + ") has format "
              + version
              + ", from a newer Signalbox; this one knows formats up to "
              + Migrations.LATEST
              + " and has left it untouched",
          "Tell the operator, who can upgrade Signalbox or name another digest.database.");
    }
    return version;
  }

  private <T> T guarded(String verb, Step<T> step) {
    Opened opened = open(location());
    String what = "The archive (" + opened.location() + ") could not be " + verb + ": ";
    try {
      return step.run(opened);
    } catch (Sql.Fault fault) {
      throw explain(what, fault.reason);
    } catch (SQLException | IOException e) {
      throw explain(what, e);
    }
  }

  private static Failure explain(String what, Exception cause) {
    String reason =
        switch (cause) {
          case AccessDeniedException denied -> "no permission for " + denied.getFile();
          case FileAlreadyExistsException exists -> exists.getFile() + " is not a folder";
          default -> String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
        };
    String state = cause instanceof SQLException e ? requireNonNullElse(e.getSQLState(), "") : "";
    int code = cause instanceof SQLException e ? e.getErrorCode() : 0;
    if (code == SQLITE_FULL || state.equals("53100") || reason.contains("No space left")) {
      return new Failure(
          Failure.Kind.SERVER_ERROR,
          what + "its disk is full",
          "What it held is intact. Tell the operator to free some space.");
    }
    if (code == SQLITE_BUSY) {
      return new Failure(
          Failure.Kind.BUSY, what + "another program has kept it locked", "Try again in a moment.");
    }
    Failure.Kind kind =
        state.startsWith("08")
            ? Failure.Kind.UNREACHABLE
            : state.startsWith("28") || state.equals("42501")
                ? Failure.Kind.PERMISSION_DENIED
                : Failure.Kind.SERVER_ERROR;
    return new Failure(
        kind, what + reason, "Tell the operator to check digest.database and the rights to it.");
  }
}

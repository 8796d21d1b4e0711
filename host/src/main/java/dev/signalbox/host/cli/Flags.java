package dev.signalbox.host.cli;

import dev.signalbox.api.Failure;
import dev.signalbox.api.Secret;
import dev.signalbox.host.Startup;
import dev.signalbox.host.bind.Binder;
import dev.signalbox.host.bind.Dialect;
import dev.signalbox.host.bind.Field;
import dev.signalbox.host.bind.Misfit;
import dev.signalbox.host.bind.Shape;
import dev.signalbox.host.bind.Shapes;
import dev.signalbox.host.bind.Times;
import dev.signalbox.host.safety.Secrets;
import dev.signalbox.host.settings.SettingsException;
import dev.signalbox.host.settings.TextFiles;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.ParseResult;

/** How a record's components are named on the command line, and read from it. */
final class Flags {
  private record Typed(Instant now, Secrets secrets) implements Dialect {
    @Override
    public String noun() {
      return "option";
    }

    @Override
    public Instant time(String text) {
      return Times.parse(text, now);
    }

    @Override
    public Secret secretFile(String path) {
      String value;
      try {
        value = secrets.remember(TextFiles.read(Path.of(path)).strip());
      } catch (SettingsException e) {
        throw new Misfit("cannot be read from " + e.getMessage(), "");
      }
      if (value.lines().count() != 1) {
        throw new Misfit(
            path + (value.isEmpty() ? " is empty" : " has several lines"),
            "Put the secret alone in the file.");
      }
      return () -> value;
    }
  }

  private Flags() {}

  static List<Field> of(Subcommand command) {
    return Shapes.struct(command.arguments().get()).fields();
  }

  /** A secret comes only from a file, since any user can list a process's arguments. */
  static String key(Field field) {
    return field.shape() == Shape.Scalar.SECRET ? field.key() + "_file" : field.key();
  }

  static String name(Field field) {
    return field.role() == Field.Role.POSITIONAL
        ? field.key().toUpperCase(Locale.ROOT)
        : "--" + key(field).replace('_', '-');
  }

  static Object bind(Subcommand command, ParseResult parsed, Startup startup) {
    Map<String, Object> given = new LinkedHashMap<>();
    for (ArgSpec argument : parsed.matchedArgs()) {
      given.put((String) argument.userObject(), argument.getValue());
    }
    Instant now = startup.clock().instant().truncatedTo(ChronoUnit.SECONDS);
    try {
      return new Binder(new Typed(now, startup.secrets())).bind(command.arguments().get(), given);
    } catch (Misfit misfit) {
      String what = misfit.what("The command");
      throw Failure.invalidArgument(
          of(command).stream()
              .filter(field -> misfit.path().indexOf(key(field)) == 0)
              .findFirst()
              .map(field -> name(field) + what.substring(key(field).length()))
              .orElse(what),
          misfit.advice());
    }
  }
}

package dev.signalbox.host.settings;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.host.bind.Misfit;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Environment variables, of which an empty one counts as unset. */
public record Environment(Map<String, String> variables) {
  private static final Pattern REFERENCE = Pattern.compile("\\$(\\$?)\\{([A-Z_][A-Z0-9_]*)}");

  private static final Pattern SHELL_DEFAULT =
      Pattern.compile("(?<!\\$)\\$\\{([A-Z_][A-Z0-9_]*):?[-?=][^}]*}");

  /** Adds a file of {@code NAME=value} lines. A variable that is already set keeps its value. */
  public Environment with(Path file) {
    Pattern assignment =
        Pattern.compile(
            "(?:export\\s+)?([A-Za-z_]\\w*)\\s*=\\s*(?:\"((?:[^\"\\\\]|\\\\.)*+)\"|'([^']*)'|((?![\"']).*?))(?:\\s+#.*)?");
    Map<String, String> all = new HashMap<>(variables);
    List<String> lines = TextFiles.read(file).lines().map(String::strip).toList();
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).isEmpty() || lines.get(i).startsWith("#")) {
        continue;
      }
      Matcher line = assignment.matcher(lines.get(i).replaceFirst("^([^=]*=)\\s+#.*", "$1"));
      if (!line.matches()) {
        throw new SettingsException(
            file
                + ":"
                + (i + 1)
                + ": this line is not NAME=value, or has a quote that does not close.");
      }
      if (get(line.group(1)) == null) {
        String plain = line.group(3) != null ? line.group(3) : line.group(4);
        all.put(
            line.group(1),
            line.group(2) != null ? line.group(2).replaceAll("\\\\([\"\\\\])", "$1") : plain);
      }
    }
    return new Environment(all);
  }

  public @Nullable String get(String name) {
    String value = variables.get(name);
    return value == null || value.isBlank() ? null : value.strip();
  }

  /** Fills in each {@code ${NAME}}; {@code $${NAME}} stands for that text itself. */
  String expand(String text) {
    if (!text.contains("${")) {
      return text;
    }
    Matcher shell = SHELL_DEFAULT.matcher(text);
    if (shell.find()) {
      throw new Misfit(
          "gives ${" + shell.group(1) + "} a default or a message, which only a shell reads",
          "Write the variable alone, or the value itself.");
    }
    return REFERENCE
        .matcher(text)
        .replaceAll(
            reference -> {
              String value =
                  reference.group(1).isEmpty()
                      ? get(reference.group(2))
                      : reference.group().substring(1);
              if (value == null) {
                throw new Misfit(
                    "reads the environment variable " + reference.group(2) + ", which is not set",
                    "Set it, or pass --env-file.");
              }
              return Matcher.quoteReplacement(value);
            });
  }

  /** Signalbox's folder under an XDG base folder, such as {@code XDG_DATA_HOME}. */
  public Path folder(String variable, String underHome) {
    String base = get(variable);
    Path home = Path.of(requireNonNullElse(get("HOME"), System.getProperty("user.home")));
    return (base == null ? home.resolve(underHome) : Path.of(base)).resolve("signalbox");
  }
}

package dev.signalbox.host.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.signalbox.api.SignalPlugin;
import dev.signalbox.host.deadline.Faults;
import dev.signalbox.host.plugins.PluginJar;
import dev.signalbox.host.plugins.Shelf;
import dev.signalbox.host.settings.Settings;
import dev.signalbox.host.settings.SettingsException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes a new plugin from the templates, and says what to do with it. */
final class Scaffold {
  private static final Pattern BLANK = Pattern.compile("@([A-Z_]+)@");

  private final String name;
  private final Map<String, String> words = new HashMap<>();

  Scaffold(String name, Shelf shelf) {
    if (name.length() > 32 || !name.matches("[a-z][a-z0-9]*([-_][a-z0-9]+)*")) {
      throw new SettingsException(
          "\""
              + name
              + "\" cannot name a plugin. Use up to 32 lower-case letters, digits and dashes, a letter first.");
    }
    if (shelf.owner("id", name).or(() -> shelf.owner("source type", name)).isPresent()) {
      throw new SettingsException(
          "a loaded plugin or its source type is already named " + name + ". Choose another name.");
    }
    this.name = name;
    words.putAll(
        Map.of(
            "NAME", name,
            "TOOL", name.replace('-', '_') + "_status",
            "CLASS",
                Stream.of(name.split("[-_]"))
                        .map(part -> Character.toUpperCase(part.charAt(0)) + part.substring(1))
                        .collect(joining())
                    + "Plugin",
            "URL", Settings.prefix(name) + "URL",
            "API", PluginJar.API_VERSION));
  }

  String yaml(Path folder) {
    write(folder, Map.of("plugin.yaml", name + ".yaml"));
    return fill(
        """
        Wrote @NAME@/@NAME@.yaml. Point it at any server that answers GET /health:
          @URL@=http://localhost:8080 signalbox call @TOOL@ --plugins @NAME@
        """);
  }

  String java(Path folder, Path home) {
    words.put("HOME", home.toString().replace("&", "&amp;").replace("<", "&lt;"));
    words.put("REPOSITORY", home.resolve("maven").toUri().toASCIIString().replace("&", "&amp;"));
    write(
        folder,
        Map.of(
            "pom.xml",
            "pom.xml",
            "Plugin.java.txt",
            fill("src/main/java/plugin/@CLASS@.java"),
            "PluginTest.java.txt",
            fill("src/test/java/plugin/@CLASS@Test.java"),
            "provider.txt",
            "src/main/resources/META-INF/services/" + SignalPlugin.class.getName()));
    return fill(
        """
        Wrote the Maven project @NAME@. Build it, and point it at any server that answers GET /health:
          cd @NAME@ && mvn package
          @URL@=http://localhost:8080 signalbox call @TOOL@ --plugins target/plugin
        """);
  }

  private void write(Path folder, Map<String, String> files) {
    String[] present = folder.toFile().list();
    if (Files.exists(folder) && (present == null || present.length > 0)) {
      throw new SettingsException(
          folder + " already exists and is not an empty folder. Nothing was written.");
    }
    for (Map.Entry<String, String> file : files.entrySet()) {
      Path target = folder.resolve(file.getValue());
      try (InputStream template =
          Scaffold.class.getResourceAsStream("/scaffold/" + file.getKey())) {
        Files.createDirectories(requireNonNull(target.getParent()));
        Files.writeString(target, fill(new String(requireNonNull(template).readAllBytes(), UTF_8)));
      } catch (IOException e) {
        throw new SettingsException(target + " cannot be written: " + Faults.describe(e));
      }
    }
  }

  private String fill(String template) {
    return BLANK
        .matcher(template)
        .replaceAll(blank -> Matcher.quoteReplacement(requireNonNull(words.get(blank.group(1)))));
  }
}

package dev.signalbox.dist;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Product;
import dev.signalbox.host.bind.Field;
import dev.signalbox.host.bind.Schemas;
import dev.signalbox.host.bind.Shape;
import dev.signalbox.host.bind.Shapes;
import dev.signalbox.host.bind.Times;
import dev.signalbox.host.plugins.Listing;
import dev.signalbox.host.plugins.Plugin;
import dev.signalbox.host.settings.Settings;
import dev.signalbox.host.settings.SourceSettings;
import dev.signalbox.testkit.TestHost;
import dev.signalbox.toolkit.Phrases;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/**
 * The reference pages say what the packaged plugins declare. -Dsignalbox.golden=write rewrites
 * them.
 */
class ReferenceIT {
  private static final String MARK =
      "<!-- The rest is generated from the declarations: see CONTRIBUTING.md. -->\n";
  private static final Set<String> EVERYWHERE = Set.of("notes", "incomplete", "sources_frozen");

  private final TestHost test =
      TestHost.with().options("--plugins", Product.HOME.resolve("plugins").toString()).start();
  private final List<Plugin> plugins = test.host().shelf().plugins();
  private final StringBuilder page = new StringBuilder();

  @AfterEach
  void stop() {
    test.close();
  }

  @Test
  void tools() throws IOException {
    for (Plugin plugin : plugins) {
      page.append(plugin.listing().tools().isEmpty() ? "" : "\n## Plugin " + plugin.id() + "\n");
      for (Listing.ToolEntry tool : plugin.listing().tools()) {
        page.append(
            "\n### `"
                + tool.name()
                + "`"
                + (tool.acting() ? " (acting)" : "")
                + "\n\n"
                + cell(tool.description().replace(Phrases.TOTALS, ""))
                + "\n");
        JsonNode input = McpClient.JSON.valueToTree(tool.inputSchema());
        page.append(
            input.path("properties").isEmpty()
                ? ""
                : "\n| Argument | Type | Default | |\n|---|---|---|---|\n");
        arguments("", input);
        page.append(
            "\nResult: "
                + (tool.outputSchema() == null
                    ? "text"
                    : "`" + sketch(McpClient.JSON.valueToTree(tool.outputSchema())) + "`")
                + "\n");
      }
    }
    page.append("\n## Prompts\n\n| Prompt | Arguments | |\n|---|---|---|\n");
    plugins.stream()
        .flatMap(plugin -> plugin.listing().prompts().stream())
        .forEach(
            prompt ->
                page.append(
                    "| `"
                        + prompt.name()
                        + "` | "
                        + prompt.arguments().stream()
                            .map(
                                argument ->
                                    "`" + argument.name() + (argument.required() ? "`" : "?`"))
                            .collect(joining(", "))
                        + " | "
                        + cell(prompt.description())
                        + " |\n"));
    compare("tools.md");
  }

  @Test
  void settings() throws IOException {
    table("The host", Settings.Api.class, Settings.Own.class);
    table("Every source", SourceSettings.class);
    for (Plugin plugin : plugins) {
      plugin
          .declarations()
          .sourceTypes()
          .values()
          .forEach(type -> table("Sources of type `" + type.name() + "`", type.settings()));
    }
    plugins.forEach(
        plugin ->
            table(
                "Plugin " + plugin.id(),
                plugin.declarations().sections().toArray(Class<?>[]::new)));
    compare("settings.md");
  }

  private void arguments(String prefix, JsonNode object) {
    object
        .path("properties")
        .properties()
        .forEach(
            entry -> {
              JsonNode schema = entry.getValue();
              String doc = schema.path("description").asString("");
              String type =
                  doc.contains(Times.HELP)
                      ? "time"
                      : doc.contains(Schemas.DURATION_HELP)
                          ? "duration"
                          : schema.has("enum")
                              ? schema
                                  .get("enum")
                                  .valueStream()
                                  .map(JsonNode::asString)
                                  .collect(joining(", "))
                              : schema.has("items")
                                  ? "list"
                                  : schema.path("type").asString()
                                      + (schema.has("maximum")
                                          ? ", up to " + schema.get("maximum")
                                          : "");
              String fallback =
                  isRequired(object, entry.getKey())
                      ? "required"
                      : schema.has("default")
                          ? "`" + schema.get("default").toString().replace("\"", "") + "`"
                          : "";
              page.append(
                  "| `"
                      + prefix
                      + entry.getKey()
                      + "` | "
                      + type
                      + " | "
                      + fallback
                      + " | "
                      + cell(doc.replace(Times.HELP, "").replace(Schemas.DURATION_HELP, ""))
                      + " |\n");
              arguments(prefix + entry.getKey() + ".", schema);
            });
  }

  private static boolean isRequired(JsonNode object, String key) {
    return object.path("required").valueStream().anyMatch(name -> name.asString().equals(key));
  }

  private static String sketch(JsonNode schema) {
    if (schema.has("items")) {
      return "[" + sketch(schema.get("items")) + "]";
    }
    return !schema.has("properties")
        ? ""
        : schema.get("properties").properties().stream()
            .filter(entry -> !EVERYWHERE.contains(entry.getKey()))
            .map(
                entry ->
                    entry.getKey()
                        + (isRequired(schema, entry.getKey()) ? "" : "?")
                        + (sketch(entry.getValue()).isEmpty()
                            ? ""
                            : ": " + sketch(entry.getValue())))
            .collect(joining(", ", "{", "}"));
  }

  private void table(String title, Class<?>... records) {
    if (Stream.of(records).anyMatch(record -> record.getRecordComponents().length > 0)) {
      page.append("\n## " + title + "\n\n| Key | Type | Default | |\n|---|---|---|---|\n");
      Stream.of(records).forEach(record -> keys("", Shapes.struct(record)));
    }
  }

  private void keys(String prefix, Shape.Struct struct) {
    for (Field field : struct.fields()) {
      assertThat(field.doc()).as("@Doc of " + prefix + field.key()).isNotBlank();
      String fallback =
          field.required()
              ? "required"
              : field.fallback() == null || Set.of("", "{}", "[]").contains(field.fallback())
                  ? ""
                  : "`" + field.fallback() + "`";
      page.append(
          "| `"
              + prefix
              + field.key()
              + "` | "
              + type(field.shape())
              + " | "
              + fallback
              + " | "
              + cell(field.doc())
              + (field.variable() == null ? "" : " (or `" + field.variable() + "`)")
              + " |\n");
      if (field.shape() instanceof Shape.Struct inner) {
        keys(prefix + field.key() + ".", inner);
      }
      if (field.shape() instanceof Shape.ListOf(Shape.Struct inner)) {
        keys(prefix + field.key() + "[].", inner);
      }
    }
  }

  private static String type(Shape shape) {
    return switch (shape) {
      case Shape.Scalar.INT, Shape.Scalar.LONG -> "integer";
      case Shape.Scalar scalar -> scalar.name().toLowerCase(Locale.ROOT);
      case Shape.Choice choice -> String.join(", ", choice.constants().keySet());
      case Shape.ListOf _ -> "list";
      case Shape.MapOf _ -> "map";
      case Shape.Struct _ -> "section";
    };
  }

  /** Markdown would take a bare star, bar or angle bracket for markup. */
  private static String cell(String text) {
    return Pattern.compile("`[^`]*`|[*<]")
        .matcher(text.strip().replace("\n", " "))
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    found.group().length() == 1 ? "\\" + found.group() : found.group()))
        .replace("|", "\\|");
  }

  private void compare(String name) throws IOException {
    Path file = Path.of("../docs", name);
    String written = Files.readString(file);
    String expected = written.substring(0, written.indexOf(MARK)) + MARK + page;
    if ("write".equals(System.getProperty("signalbox.golden"))) {
      Files.writeString(file, expected);
    }
    assertThat(Files.readString(file))
        .as("Run again with -Dsignalbox.golden=write to update " + name)
        .isEqualTo(expected);
  }
}

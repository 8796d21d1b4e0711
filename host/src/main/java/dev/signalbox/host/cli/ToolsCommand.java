package dev.signalbox.host.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.signalbox.api.Doc;
import dev.signalbox.api.Positional;
import dev.signalbox.api.Terminal.Style;
import dev.signalbox.api.Text;
import dev.signalbox.host.Host;
import dev.signalbox.host.catalog.Catalog;
import dev.signalbox.host.gate.Caller;
import dev.signalbox.host.json.JsonText;
import dev.signalbox.host.mcp.Messages;
import dev.signalbox.host.plugins.Listing;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code signalbox tools}: the catalog, or one tool's reference. */
final class ToolsCommand {
  record Arguments(@Positional @Doc("A tool to show in full.") @Nullable String name) {}

  static final Subcommand COMMAND =
      Subcommand.of(
          "tools",
          """
      List the tools, or show one tool's arguments and result.
      Examples:
        signalbox tools
        signalbox tools TOOL""",
          Arguments.class,
          ToolsCommand::run);

  private ToolsCommand() {}

  private static int run(Arguments arguments, Host host, Streams streams) {
    Catalog catalog = Main.start(host).deployment().catalog();
    String name = arguments.name();
    if (name != null) {
      reference(
          catalog
              .find(name, Caller.OPERATOR)
              .orElseThrow(() -> catalog.unknown(name, Caller.OPERATOR)),
          streams);
      return Main.DONE;
    }
    List<Catalog.Entry> tools = catalog.tools(Caller.OPERATOR);
    int width = tools.stream().mapToInt(entry -> entry.listed().name().length()).max().orElse(1);
    for (Catalog.Entry entry : tools) {
      Listing.ToolEntry tool = entry.listed();
      String summary =
          (tool.acting() ? "(acting) " : "") + tool.description().split("(?<=\\.)\\s", 2)[0];
      streams
          .out()
          .println(
              streams.paint(Style.BOLD, tool.name())
                  + " ".repeat(width + 2 - tool.name().length())
                  + (streams.width() > 0
                      ? Text.shorten(summary, Math.max(10, streams.width() - width - 2))
                      : summary));
    }
    return Main.DONE;
  }

  private static void reference(Catalog.Entry entry, Streams streams) {
    PrintStream out = streams.out();
    Listing.ToolEntry tool = entry.listed();
    out.println(
        streams.paint(Style.BOLD, tool.name())
            + " ("
            + (tool.acting() ? "acting" : "reading")
            + ", from the "
            + entry.plugin().id()
            + " plugin)\n\n"
            + streams.wrap(tool.description(), 0));
    out.println(
        "\nArguments:"
            + (Messages.child(tool.inputSchema(), "properties").isEmpty() ? " none" : ""));
    keys(tool.inputSchema(), "  ", streams);
    out.println("\nResult:" + (tool.outputSchema() == null ? " text" : ""));
    keys(requireNonNullElse(tool.outputSchema(), Map.of()), "  ", streams);
  }

  private static void keys(Map<?, ?> schema, String indent, Streams streams) {
    Map<?, ?> properties = Messages.child(schema, "properties");
    for (Object key : properties.keySet()) {
      Map<?, ?> property = Messages.child(properties, key.toString());
      boolean required = schema.get("required") instanceof List<?> names && names.contains(key);
      String fallback =
          property.containsKey("default")
              ? ", default " + JsonText.string(property.get("default"))
              : "";
      String most = property.containsKey("maximum") ? ", at most " + property.get("maximum") : "";
      String name = key + (required ? "" : "?");
      String about =
          "("
              + type(property)
              + fallback
              + most
              + ")"
              + (property.containsKey("description") ? "  " + property.get("description") : "");
      streams
          .out()
          .println(
              indent
                  + streams.paint(Style.CYAN, name)
                  + " "
                  + streams.wrap(about, indent.length() + name.length() + 1));
      keys(
          property.containsKey("items") ? Messages.child(property, "items") : property,
          indent + "  ",
          streams);
    }
  }

  private static String type(Map<?, ?> schema) {
    if (schema.containsKey("items")) {
      return "list of " + type(Messages.child(schema, "items"));
    }
    Object type = schema.containsKey("enum") ? schema.get("enum") : schema.get("type");
    return type instanceof List<?> choices
        ? choices.stream().map(String::valueOf).collect(joining(" | "))
        : type == null ? "any" : type.toString();
  }
}

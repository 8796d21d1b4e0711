package dev.signalbox.host.cli;

import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Positional;
import dev.signalbox.api.Text;
import dev.signalbox.host.Host;
import dev.signalbox.host.gate.Caller;
import dev.signalbox.host.json.JsonText;
import dev.signalbox.host.render.Result;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code signalbox call}: one tool call, by the same path as an agent's. */
final class CallCommand {
  enum Output {
    TEXT,
    JSON
  }

  record Arguments(
      @Positional @Doc("The tool's name.") String tool,
      @Positional
          @Doc("Its arguments, each as name=value. Repeat a name, or give JSON, for a list.")
          @Default("[]")
          List<String> pairs,
      @Doc("text is what a model reads; json is the whole structured result.") @Default("text")
          Output output) {}

  static final Subcommand COMMAND =
      Subcommand.of(
          "call",
          """
      Call one tool and print its answer.
      Examples:
        signalbox call TOOL --demo
        signalbox call TOOL start=-6h limit=20 --output json""",
          Arguments.class,
          CallCommand::run);

  private CallCommand() {}

  private static int run(Arguments arguments, Host host, Streams streams) {
    Map<String, Object> given = parse(arguments.pairs());
    Main.start(host);
    streams.progress().report(0, 0, "Calling " + arguments.tool());
    Result result =
        host.dispatcher().call(Caller.OPERATOR, arguments.tool(), given, streams.progress());
    if (result.error() != null) {
      streams.err().println(result.text());
      return Main.status(result.error());
    }
    if (arguments.output() == Output.TEXT) {
      streams.out().println(result.text());
    } else {
      List<String> texts = result.texts();
      Object text =
          JsonText.object(
              "text",
              texts.getFirst(),
              "notes",
              texts.size() == 1
                  ? null
                  : texts.getLast().lines().map(note -> note.replaceFirst("^Note: ", "")).toList());
      streams
          .out()
          .println(JsonText.string(result.structure() != null ? result.structure() : text));
    }
    return Main.DONE;
  }

  private static Map<String, Object> parse(List<String> pairs) {
    Map<String, List<String>> values = new LinkedHashMap<>();
    for (String pair : pairs) {
      String[] parts = pair.split("=", 2);
      if (parts.length < 2 || !parts[0].matches("\\w+")) {
        throw Failure.invalidArgument(
            "\"" + Text.shorten(pair, 60) + "\" is not name=value",
            "Write it like query=up, in quotes if it has spaces.");
      }
      values.computeIfAbsent(parts[0], _ -> new ArrayList<>()).add(parts[1]);
    }
    Map<String, Object> arguments = new LinkedHashMap<>();
    values.forEach((name, all) -> arguments.put(name, all.size() == 1 ? all.getFirst() : all));
    return arguments;
  }
}

package dev.signalbox.prometheus;

import dev.signalbox.api.Call;
import dev.signalbox.api.Command;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Http;
import dev.signalbox.api.PluginContext;
import dev.signalbox.api.Registry;
import dev.signalbox.api.Request;
import dev.signalbox.api.SourceRef;
import dev.signalbox.api.Terminal;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.series.Labels;
import dev.signalbox.toolkit.series.Steps;
import dev.signalbox.toolkit.wire.Envelope;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code signalbox promql}: a person's own query, shown whole. */
final class PromqlCommand {
  private static final String HELP =
      """
      Run a PromQL query and show the whole result as a table, CSV, JSON or a graph.
      A TIME is RFC 3339 with a zone, now, now-30m, -30m, now-1d/d or epoch seconds.

      Examples:
        signalbox promql 'up == 0' --server http://localhost:9090
        signalbox promql 'sum by (job) (rate(errors_total[5m]))' --since 3h --output graph
        signalbox promql up --source prod --start -1d --step 5m --output csv > up.csv""";

  static final Envelope ENVELOPE = Prometheus.ENVELOPE.unabridged();

  private PromqlCommand() {}

  static void register(Registry registry) {
    PluginContext context = registry.context();
    registry.command(
        Command.of(
                "promql",
                HELP,
                PromqlArguments.class,
                (arguments, terminal, call) -> run(arguments, terminal, call, context))
            .standaloneWhen(PromqlArguments.class, arguments -> arguments.server() != null));
  }

  private static int run(
      PromqlArguments arguments, Terminal terminal, Call call, PluginContext context) {
    arguments.check();
    Window window = arguments.window(call.now());
    Prometheus prometheus = client(arguments, call, context);
    Request request =
        window == null
            ? prometheus.instant(arguments.query(), arguments.time())
            : prometheus.range(arguments.query(), window, arguments.resolution());
    PromqlOutput output =
        switch (arguments.output()) {
          case TABLE -> new PromqlTable();
          case CSV -> new PromqlCsv();
          case JSON -> new PromqlJson(context.json());
          case GRAPH -> new PromqlGraph(window, arguments.resolution());
        };
    Coverage coverage;
    try {
      call.progress(0, 0, "Waiting for Prometheus");
      coverage = output.read(ENVELOPE, request);
    } catch (Failure failure) {
      throw PromqlFailures.reword(failure, arguments);
    }
    output.print(terminal);
    terminal.out().flush();
    if (window != null) {
      coverage = coverage.and(Steps.blindSpots(arguments.query(), arguments.resolution()));
    }
    say(coverage.notes(), terminal);
    if (output.isEmpty() && !coverage.isComplete()) {
      say(List.of("Empty result, but from part of the data: series may be missing."), terminal);
    } else if (output.isEmpty()) {
      say(whyEmpty(prometheus, arguments, window, call), terminal);
    }
    return 0;
  }

  private static List<String> whyEmpty(
      Prometheus prometheus, PromqlArguments arguments, @Nullable Window window, Call call) {
    call.progress(0, 0, "No series matched; finding out why");
    Coverage why =
        window == null
            ? EmptyResult.instant(prometheus, arguments.query(), arguments.time(), call)
            : EmptyResult.range(
                prometheus, arguments.query(), window, arguments.resolution(), call);
    String when =
        window != null
            ? "from " + window
            : arguments.time() != null ? "at " + arguments.time() : "now";
    String what = "Empty result: the query ran and matched no series " + when + ".";
    return why.notes().isEmpty()
        ? List.of(what + " Check the label selectors and the time range.")
        : Stream.concat(Stream.of(what), why.notes().stream()).toList();
  }

  private static void say(List<String> lines, Terminal terminal) {
    lines.forEach(line -> terminal.err().println(PromqlOutput.visible(line)));
  }

  private static Prometheus client(PromqlArguments arguments, Call call, PluginContext context) {
    String server = arguments.server();
    if (server == null) {
      Prometheus source = configured(arguments.source(), call).get();
      return Prometheus.getOnly(source.http(), source.cleaner());
    }
    Http http;
    try {
      http = context.http("Prometheus", server);
    } catch (Failure failure) {
      throw Failure.invalidArgument(
          failure.what().replaceFirst("^Prometheus url", "--server"), failure.advice());
    }
    String authorization = arguments.authorization();
    return Prometheus.getOnly(
        authorization == null
            ? http
            : (method, path, values) ->
                http.request(method, path, values).header("Authorization", authorization),
        context.cleaner());
  }

  private static SourceRef<Prometheus> configured(@Nullable String name, Call call) {
    List<String> names =
        call.sources().stream()
            .filter(source -> source.type().equals("prometheus"))
            .map(SourceRef::name)
            .toList();
    if (names.isEmpty()) {
      throw Failure.invalidArgument(
          "--server is missing, and no Prometheus source is configured",
          "Pass --server URL, or set PROMETHEUS_URL.");
    }
    try {
      return call.source(Prometheus.class, name);
    } catch (Failure failure) {
      throw Failure.invalidArgument(
          name == null
              ? "--source is missing, and no Prometheus source is the default"
              : "--source " + Labels.quote(name) + " is not a Prometheus source",
          "Name one of: " + String.join(", ", names) + ".");
    }
  }
}

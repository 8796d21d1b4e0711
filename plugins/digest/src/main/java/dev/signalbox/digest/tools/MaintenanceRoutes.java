package dev.signalbox.digest.tools;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Call;
import dev.signalbox.api.Default;
import dev.signalbox.api.Durations;
import dev.signalbox.api.Failure;
import dev.signalbox.api.PluginContext;
import dev.signalbox.api.Registry;
import dev.signalbox.api.Route;
import dev.signalbox.api.Source;
import dev.signalbox.api.Tool;
import dev.signalbox.api.Window;
import dev.signalbox.digest.archive.Archive;
import dev.signalbox.digest.archive.Maintenance;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * {@code /api/maintenance}. A window for all sources belongs to tokens that are limited to none.
 */
public record MaintenanceRoutes(PluginContext context, Archive archive) {
  private static final String PATH = "/api/maintenance";
  private static final Duration LONGEST = Duration.ofDays(31);
  private static final int LONGEST_REASON = 500;

  record Opening(
      @Nullable String source,
      @Nullable Instant start,
      @Nullable Instant end,
      @Nullable Duration duration,
      @Default("") String reason) {}

  record Listing(int windowsTotal, List<Maintenance.Hold> windows) {}

  public void register(Registry registry) {
    registry.route(Route.reading(PATH, this::list));
    registry.route(Route.acting("POST", PATH, this::open));
    registry.route(Route.acting("DELETE", PATH + "/*", this::close));
  }

  private Route.Sent list(Route.Received request, Call call) {
    request.arguments(Tool.NoArguments.class);
    List<Maintenance.Hold> holds = visible(call);
    return Route.Sent.json(200, new Listing(holds.size(), holds));
  }

  private Route.Sent open(Route.Received request, Call call) {
    Opening opening = request.arguments(Opening.class);
    String source =
        opening.source() == null || opening.source().equals(Maintenance.ALL)
            ? Maintenance.ALL
            : named(opening.source(), call);
    if (!call.maySee(source)) {
      throw new Failure(
          Failure.Kind.PERMISSION_DENIED,
          "This token is limited to some sources, so it cannot hold back the reports of all",
          "Name a source.");
    }
    if (opening.reason().length() > LONGEST_REASON) {
      throw Failure.invalidArgument(
          "reason is over " + LONGEST_REASON + " characters", "Shorten it.");
    }
    Window window = window(opening, call.now());
    return Route.Sent.json(
        201,
        archive.write(
            sql ->
                new Maintenance(sql)
                    .open(source, window, context.cleaner().clean(opening.reason()), call.now())));
  }

  private Route.Sent close(Route.Received request, Call call) {
    return visible(call).stream()
        .filter(hold -> request.path().equals(PATH + "/" + hold.id()))
        .findFirst()
        .map(
            hold ->
                Route.Sent.json(
                    200, archive.write(sql -> new Maintenance(sql).close(hold, call.now()))))
        .orElseGet(
            () ->
                Route.Sent.json(
                    404,
                    Map.of(
                        "error",
                        "[invalid_argument] No such window is open or planned. GET "
                            + PATH
                            + " lists them.")));
  }

  private List<Maintenance.Hold> visible(Call call) {
    return archive.read(sql -> new Maintenance(sql).current(call.now())).orElse(List.of()).stream()
        .filter(hold -> call.maySee(hold.source()))
        .toList();
  }

  /** A script's unset variable must not hold back everything. */
  private static String named(String source, Call call) {
    if (source.isBlank()) {
      throw Failure.invalidArgument("source is empty", "Name one, or leave it out for all.");
    }
    return call.source(Source.class, source).name();
  }

  private static Window window(Opening opening, Instant now) {
    if ((opening.end() == null) == (opening.duration() == null)) {
      throw Failure.invalidArgument(
          "A window needs either end or duration",
          "Give one of them, such as \"duration\": \"2h\".");
    }
    Instant start = requireNonNullElse(opening.start(), now);
    Window window =
        new Window(
            start,
            opening.end() != null ? opening.end() : start.plus(requireNonNull(opening.duration())));
    if (!window.end().isAfter(now) || window.length().isZero()) {
      throw Failure.invalidArgument(
          "The window (" + window + ") is empty or already over", "Give a later end.");
    }
    if (window.length().compareTo(LONGEST) > 0) {
      throw Failure.invalidArgument(
          "The window is longer than " + Durations.format(LONGEST), "Give a shorter one.");
    }
    return window;
  }
}

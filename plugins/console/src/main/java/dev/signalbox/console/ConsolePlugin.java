package dev.signalbox.console;

import static java.util.Objects.requireNonNull;

import dev.signalbox.api.Registry;
import dev.signalbox.api.Route;
import dev.signalbox.api.SignalPlugin;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Serves the console's files. They hold no data: the page asks for it as any client does. */
public final class ConsolePlugin implements SignalPlugin {
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";
  private static final Pattern FILE =
      Pattern.compile("/console/([a-zA-Z]+(?:\\.iife)?(?:\\.min)?\\.(js|css|svg))");
  private static final Map<String, String> TYPES =
      Map.of("js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");

  /** Trusted Types with no policy: the browser refuses to turn any string into markup or code. */
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'; trusted-types 'none'";

  private static final Route.Sent MISSING = Route.Sent.json(404, Map.of("error", "not found"));

  @Override
  public void register(Registry registry) {
    registry.route(Route.open("/", (_, _) -> send("/console/index.html", "text/html")));
    registry.route(Route.open("/console/*", (request, _) -> file(request.path())));
  }

  private static Route.Sent file(String path) {
    Matcher file = FILE.matcher(path);
    if (!file.matches()) {
      return MISSING;
    }
    return send(
        file.group(1).startsWith("uPlot.") ? UPLOT + file.group(1) : path,
        requireNonNull(TYPES.get(file.group(2))));
  }

  private static Route.Sent send(String resource, String type) {
    try (InputStream in = ConsolePlugin.class.getResourceAsStream(resource)) {
      return in == null
          ? MISSING
          : new Route.Sent(
              200,
              Map.of(
                  "Content-Type",
                  type + "; charset=utf-8",
                  "Content-Security-Policy",
                  POLICY,
                  "Referrer-Policy",
                  "same-origin",
                  "Cross-Origin-Opener-Policy",
                  "same-origin"),
              in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

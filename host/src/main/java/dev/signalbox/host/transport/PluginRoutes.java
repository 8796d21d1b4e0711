package dev.signalbox.host.transport;

import dev.signalbox.api.Failure;
import dev.signalbox.api.Route;
import dev.signalbox.host.bind.Binder;
import dev.signalbox.host.bind.Encoder;
import dev.signalbox.host.bind.Misfit;
import dev.signalbox.host.bind.Shape;
import dev.signalbox.host.bind.Shapes;
import dev.signalbox.host.call.Dispatcher;
import dev.signalbox.host.call.Progress;
import dev.signalbox.host.deadline.Deadline;
import dev.signalbox.host.gate.Caller;
import dev.signalbox.host.json.JsonText;
import dev.signalbox.host.plugins.Plugin;
import dev.signalbox.host.settings.Limits;
import java.io.IOException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** The routes that plugins add. */
final class PluginRoutes {
  private record Owned(Plugin plugin, Route route) {}

  private record Received(Wire wire, byte[] body, JsonText json, Instant now)
      implements Route.Received {
    @Override
    public String path() {
      return wire.path();
    }

    @Override
    public <A extends Record> A arguments(Class<A> type) {
      Map<Object, @Nullable Object> all = new LinkedHashMap<>();
      Request.extractQueryParameters(wire.request())
          .forEach(
              field ->
                  all.put(
                      field.getName(),
                      field.hasMultipleValues() ? field.getValues() : field.getValue()));
      try {
        if (body.length > 0) {
          all.putAll(
              (Map<?, ?>) Binder.REPLIES.bind(new Shape.MapOf(Shape.Scalar.ANY), json.read(body)));
        }
      } catch (JacksonException | Misfit e) {
        throw Failure.invalidArgument("The body is not a JSON object", "Send one, or no body.");
      }
      return type.cast(Binder.arguments(Shapes.struct(type), all, now));
    }
  }

  private final Dispatcher dispatcher;

  PluginRoutes(Dispatcher dispatcher) {
    this.dispatcher = dispatcher;
  }

  /** Answers if the request is for an open route, and says whether it was. */
  boolean serveOpen(Wire wire) throws IOException {
    Optional<Owned> open =
        withMethod(at(wire.path()), wire)
            .filter(owned -> owned.route().access() == Route.Access.OPEN);
    if (open.isPresent()) {
      run(open.get(), wire, Caller.NOBODY);
    }
    return open.isPresent();
  }

  void serve(Wire wire, Caller caller) throws IOException {
    List<Owned> here = at(wire.path());
    Optional<Owned> found = withMethod(here, wire);
    if (found.isEmpty()) {
      wire.refuse(here.isEmpty() ? 404 : 405);
    } else if (found.get().route().access() == Route.Access.ACTING && !caller.mayAct()) {
      wire.refuse(403);
    } else {
      run(found.get(), wire, caller);
    }
  }

  private List<Owned> at(String path) {
    return dispatcher.deployment().shelf().plugins().stream()
        .flatMap(
            plugin ->
                plugin.declarations().routes().stream().map(route -> new Owned(plugin, route)))
        .filter(
            owned ->
                owned.route().path().endsWith("/*")
                    ? path.startsWith(owned.route().path().replace("/*", "/"))
                    : path.equals(owned.route().path()))
        .toList();
  }

  private static Optional<Owned> withMethod(List<Owned> routes, Wire wire) {
    String method = wire.request().getMethod().equals("HEAD") ? "GET" : wire.request().getMethod();
    return routes.stream().filter(owned -> owned.route().method().equals(method)).findFirst();
  }

  private void run(Owned owned, Wire wire, Caller caller) throws IOException {
    Limits limits = dispatcher.deployment().settings().limits();
    byte[] body = wire.body(limits.requestBytes());
    if (body == null) {
      wire.refuse(413);
      return;
    }
    try {
      Route.Sent sent =
          dispatcher.run(
              owned.plugin(),
              caller,
              Deadline.after(limits.callTimeout()),
              Progress.NONE,
              call ->
                  owned
                      .route()
                      .answer(
                          new Received(wire, body, JsonText.of(limits.jsonDepth()), call.now()),
                          call));
      sent.headers().forEach(wire.response().getHeaders()::put);
      if (sent.body() instanceof byte[] bytes) {
        wire.send(sent.status(), bytes);
      } else {
        wire.json(sent.status(), new Encoder(dispatcher.secrets()::strikeData).encode(sent.body()));
      }
    } catch (Failure failure) {
      wire.json(
          status(failure.kind()),
          Map.of("error", dispatcher.secrets().strike(failure.getMessage())));
    }
  }

  private static int status(Failure.Kind kind) {
    return switch (kind) {
      case INVALID_ARGUMENT, BAD_DATA -> 400;
      case PERMISSION_DENIED -> 403;
      case TOO_LARGE -> 413;
      case BUSY -> 429;
      case INTERNAL -> 500;
      case NOT_CONFIGURED, CANCELED -> 503;
      case TIMEOUT -> 504;
      case EXECUTION, UNREACHABLE, BAD_RESPONSE, SERVER_ERROR -> 502;
    };
  }
}

package dev.signalbox.host.transport;

import static java.util.stream.Collectors.joining;

import dev.signalbox.api.Failure;
import dev.signalbox.api.Route;
import dev.signalbox.host.bind.Binder;
import dev.signalbox.host.bind.Encoder;
import dev.signalbox.host.bind.Misfit;
import dev.signalbox.host.bind.Shape;
import dev.signalbox.host.bind.Shapes;
import dev.signalbox.host.call.Deployments;
import dev.signalbox.host.call.Dispatcher;
import dev.signalbox.host.call.Progress;
import dev.signalbox.host.deadline.Cancelable;
import dev.signalbox.host.deadline.Deadline;
import dev.signalbox.host.deadline.Faults;
import dev.signalbox.host.gate.Caller;
import dev.signalbox.host.json.JsonText;
import dev.signalbox.host.plugins.Plugin;
import dev.signalbox.host.settings.Limits;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** The routes that plugins add. */
final class PluginRoutes {
  private record Owned(Plugin plugin, Route route) {}

  private record Received(
      Wire wire, byte[] body, JsonText json, Instant now, Consumer<Map<?, ?>> given)
      implements Route.Received {
    @Override
    public String path() {
      return wire.path();
    }

    @Override
    public <A extends Record> A arguments(Class<A> type) {
      Map<Object, @Nullable Object> all = new LinkedHashMap<>();
      try {
        Request.extractQueryParameters(wire.request())
            .forEach(
                field ->
                    all.put(
                        field.getName(),
                        field.hasMultipleValues() ? field.getValues() : field.getValue()));
      } catch (RuntimeException badlyEncoded) {
        throw Failure.invalidArgument(
            "The URL's parameters are not percent-encoded UTF-8", "Encode them.");
      }
      try {
        if (body.length > 0) {
          all.putAll(
              (Map<?, ?>) Binder.REPLIES.bind(new Shape.MapOf(Shape.Scalar.ANY), json.read(body)));
        }
      } catch (JacksonException | Misfit e) {
        throw Failure.invalidArgument("The body is not a JSON object", "Send one, or no body.");
      }
      given.accept(all);
      return type.cast(Binder.arguments(Shapes.struct(type), all, now));
    }
  }

  private final Ledger ledger;
  private final Dispatcher dispatcher;
  private final Bodies bodies;
  private final Patrol patrol;

  PluginRoutes(Ledger ledger, Bodies bodies, Patrol patrol) {
    this.ledger = ledger;
    this.dispatcher = ledger.dispatcher();
    this.bodies = bodies;
    this.patrol = patrol;
  }

  /** Answers if the request is for an open route, and says whether it was. */
  boolean serveOpen(Wire wire) {
    try (Deployments.Lease lease = dispatcher.hold()) {
      Optional<Owned> open =
          withMethod(at(wire.path(), lease), wire)
              .filter(owned -> owned.route().access() == Route.Access.OPEN);
      // A stranger's body is never read.
      open.ifPresent(
          owned -> send(wire, () -> answer(owned, wire, Caller.NOBODY, new byte[0], _ -> {})));
      return open.isPresent();
    }
  }

  void serve(Wire wire, Caller caller) {
    try (Deployments.Lease lease = dispatcher.hold()) {
      List<Owned> here = at(wire.path(), lease);
      Owned found = withMethod(here, wire).orElse(null);
      if (here.isEmpty()) {
        wire.refuse(404);
      } else if (found == null) {
        wire.refuseMethod(
            here.stream().map(owned -> owned.route().method()).distinct().collect(joining(", ")));
      } else {
        run(found, wire, caller);
      }
    }
  }

  /** The routes at a path: those that name it, or else those of the longest prefix. */
  private static List<Owned> at(String path, Deployments.Lease lease) {
    TreeMap<Integer, List<Owned>> byFit = new TreeMap<>();
    for (Plugin plugin : lease.deployment().shelf().plugins()) {
      for (Route route : plugin.declarations().routes()) {
        String own = route.path();
        if (path.equals(own)
            || (own.endsWith("/*") && path.startsWith(own.substring(0, own.length() - 1)))) {
          byFit
              .computeIfAbsent(
                  path.equals(own) ? Integer.MAX_VALUE : own.length(), _ -> new ArrayList<>())
              .add(new Owned(plugin, route));
        }
      }
    }
    return byFit.isEmpty() ? List.of() : byFit.lastEntry().getValue();
  }

  private static Optional<Owned> withMethod(List<Owned> routes, Wire wire) {
    return routes.stream()
        .filter(owned -> owned.route().method().equals(wire.method()))
        .findFirst();
  }

  private void run(Owned owned, Wire wire, Caller caller) {
    // A route may do what any tool does, so a token with a list of tools has none.
    if (caller.tools() != null
        || (owned.route().access() == Route.Access.ACTING && !caller.mayAct())) {
      ledger.withheld(caller, owned.route());
      wire.refuse(403);
      return;
    }
    try (Bodies.Body body = bodies.read(wire.request())) {
      send(
          wire,
          () ->
              ledger.route(
                  caller,
                  owned.route(),
                  given -> answer(owned, wire, caller, body.bytes(), given)));
    } catch (Bodies.Refused refused) {
      bodies.refuse(wire, refused, Map.of("error", refused.getMessage()));
    }
  }

  private Route.Sent answer(
      Owned owned, Wire wire, Caller caller, byte[] body, Consumer<Map<?, ?>> given) {
    Limits limits = dispatcher.deployment().settings().limits();
    Cancelable task = new Cancelable();
    try (Patrol.Watch _ = patrol.watch(wire, task::cancel, () -> {})) {
      return task.call(
              () ->
                  dispatcher.run(
                      owned.plugin(),
                      caller,
                      Deadline.after(limits.callTimeout()),
                      Progress.NONE,
                      call ->
                          owned
                              .route()
                              .answer(
                                  new Received(
                                      wire,
                                      body,
                                      JsonText.of(limits.jsonDepth()),
                                      call.now(),
                                      given),
                                  call)))
          .orElseThrow(Faults::canceled);
    }
  }

  private void send(Wire wire, Supplier<Route.Sent> work) {
    try {
      Route.Sent sent = work.get();
      Object body =
          sent.body() instanceof byte[]
              ? sent.body()
              : new Encoder(dispatcher.secrets()::strikeData).encode(sent.body());
      sent.headers().forEach(wire.response().getHeaders()::put);
      if (body instanceof byte[] bytes) {
        wire.send(sent.status(), bytes);
      } else {
        wire.json(sent.status(), body);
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

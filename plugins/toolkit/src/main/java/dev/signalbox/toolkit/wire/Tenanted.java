package dev.signalbox.toolkit.wire;

import dev.signalbox.api.Failure;
import dev.signalbox.api.Probe;
import dev.signalbox.api.Reply;
import dev.signalbox.api.Request;
import org.jspecify.annotations.Nullable;

/** What Loki and Tempo answer alike, since they are built on one server library. */
public record Tenanted(String product) {
  private record Build(String version) {}

  /** The failure for a reply that refuses the tenant; null for any other. */
  public @Nullable Failure refusal(Reply reply) {
    return switch (reply.excerpt()) {
      case "no org id" ->
          new Failure(
              Failure.Kind.PERMISSION_DENIED,
              answered(reply),
              "This server needs a tenant: tell the operator to set the source's tenant.");
      case "multiple org IDs present" ->
          new Failure(
              Failure.Kind.SERVER_ERROR,
              answered(reply),
              "This server takes one tenant at a time: tell the operator to give each its own source.");
      default -> null;
    };
  }

  /** An error reply, as a failure tells it. */
  public String answered(Reply reply) {
    return product + " answered " + reply.status() + ": " + reply.excerpt();
  }

  /**
   * Reads the build information. It needs no tenant, so it proves no credentials, and not every
   * gateway passes it on.
   */
  public Probe build(Request request) {
    try {
      Reply reply = request.send();
      return new Probe(product + " " + reply.as(Build.class).version(), reply.date().orElse(null));
    } catch (Failure none) {
      return new Probe(null, null);
    }
  }
}

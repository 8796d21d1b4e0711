package dev.signalbox.host.mcp;

import static dev.signalbox.host.json.JsonText.object;

import dev.signalbox.api.Failure;
import dev.signalbox.host.bind.Binder;
import dev.signalbox.host.bind.Encoder;
import dev.signalbox.host.bind.Misfit;
import dev.signalbox.host.bind.Shape;
import dev.signalbox.host.call.Dispatcher;
import dev.signalbox.host.call.Progress;
import dev.signalbox.host.catalog.Catalog;
import dev.signalbox.host.plugins.Listing;
import dev.signalbox.host.render.Result;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import io.modelcontextprotocol.modern.server.McpFeature;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * The catalog's tools and prompts as a feature of the SDK's server. It answers on the calling
 * thread.
 */
final class CatalogFeature implements McpFeature {
  static final String PEER = "peer";

  private final Supplier<Dispatcher> dispatcher;
  private final ToolCalls calls;

  CatalogFeature(Supplier<Dispatcher> dispatcher, ToolCalls calls) {
    this.calls = calls;
    this.dispatcher = dispatcher;
  }

  @Override
  public Set<String> methods() {
    return Set.of("tools/list", "tools/call", "prompts/list", "prompts/get");
  }

  @Override
  public void capabilities(McpSchema.ServerCapabilities.Builder builder) {
    builder.tools(false).prompts(false);
  }

  @Override
  public Mono<McpAsyncResponse<McpSchema.Result>> handle(McpRequestContext context, Object given) {
    Peer peer = (Peer) context.transportContext().get(PEER);
    Map<?, ?> params = (Map<?, ?>) given;
    Catalog catalog = dispatcher.get().deployment().catalog();
    Map<String, Object> result =
        switch (context.method()) {
          case "tools/list" ->
              list(
                  "tools",
                  catalog.tools(peer.caller()).stream().map(entry -> tool(entry.listed())).toList(),
                  params);
          case "prompts/list" ->
              list(
                  "prompts",
                  new Encoder(UnaryOperator.identity())
                      .encode(hasPrompts(peer) ? catalog.prompts() : List.of()),
                  params);
          case "tools/call" -> call(context, peer, catalog, params);
          default -> prompt(context, peer, params);
        };
    result.put("resultType", "complete");
    return Mono.just(McpAsyncResponse.result(new SdkMapper.Tree(result)));
  }

  private static Map<String, Object> list(String key, @Nullable Object items, Map<?, ?> params) {
    if (params.get("cursor") instanceof String cursor && !cursor.isEmpty()) {
      throw McpException.invalidParams("The list comes whole, so no cursor is valid.");
    }
    // What a list holds depends on the token, so no shared cache may keep it.
    return object(key, items, "ttlMs", 0, "cacheScope", "private");
  }

  private static Map<String, Object> tool(Listing.ToolEntry tool) {
    return object(
        "name",
        tool.name(),
        "description",
        tool.description(),
        "inputSchema",
        tool.inputSchema(),
        "outputSchema",
        tool.outputSchema(),
        "annotations",
        object("readOnlyHint", !tool.acting()));
  }

  private Map<String, Object> call(
      McpRequestContext context, Peer peer, Catalog catalog, Map<?, ?> params) {
    String name = name(context);
    Result result =
        calls.call(peer.caller(), name, arguments(params), progress(context.progressToken(), peer));
    if (result.error() == Failure.Kind.INVALID_ARGUMENT
        && catalog.find(name, peer.caller()).isEmpty()) {
      throw McpException.invalidParams(result.text());
    }
    List<Object> content = new ArrayList<>();
    for (String text : result.texts()) {
      content.add(text(text));
    }
    return object(
        "content",
        content,
        "structuredContent",
        result.structure(),
        "isError",
        result.error() != null);
  }

  private Map<String, Object> prompt(McpRequestContext context, Peer peer, Map<?, ?> params) {
    if (!hasPrompts(peer)) {
      throw McpException.invalidParams("There are no prompts.");
    }
    try {
      String message = dispatcher.get().prompt(peer.caller(), name(context), arguments(params));
      return object("messages", List.of(object("role", "user", "content", text(message))));
    } catch (Failure failure) {
      throw new McpException(
          failure.kind() == Failure.Kind.INVALID_ARGUMENT
              ? Messages.INVALID_PARAMS
              : Messages.INTERNAL_ERROR,
          dispatcher.get().secrets().strike(failure.getMessage()));
    }
  }

  /** A prompt may name any tool, so a token with a list of tools has none. */
  private static boolean hasPrompts(Peer peer) {
    return peer.caller().tools() == null;
  }

  private Progress progress(@Nullable Object token, Peer peer) {
    if (token == null) {
      return Progress.NONE;
    }
    return new Progress() {
      private double last = Double.NEGATIVE_INFINITY;

      @Override
      public synchronized void report(double done, double total, String message) {
        if (done > last) {
          last = done;
          peer.out()
              .accept(
                  Messages.notification(
                      "notifications/progress",
                      object(
                          "progressToken",
                          token,
                          "progress",
                          done,
                          "total",
                          total,
                          "message",
                          dispatcher.get().secrets().strikeData(message))));
        }
      }
    };
  }

  private static Map<String, Object> text(String text) {
    return object("type", "text", "text", text);
  }

  private static String name(McpRequestContext context) {
    if (context.primitiveName() == null) {
      throw McpException.invalidParams("params.name must be a string.");
    }
    return context.primitiveName();
  }

  private static Map<?, ?> arguments(Map<?, ?> params) {
    try {
      return params.get("arguments") == null
          ? Map.of()
          : (Map<?, ?>)
              Binder.REPLIES.bind(new Shape.MapOf(Shape.Scalar.ANY), params.get("arguments"));
    } catch (Misfit misfit) {
      throw McpException.invalidParams(misfit.what("params.arguments"));
    }
  }
}

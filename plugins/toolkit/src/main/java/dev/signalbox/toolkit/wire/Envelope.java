package dev.signalbox.toolkit.wire;

import dev.signalbox.api.Coverage;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Failure.Kind;
import dev.signalbox.api.Found;
import dev.signalbox.api.JsonReader;
import dev.signalbox.api.Reply;
import dev.signalbox.api.Request;
import dev.signalbox.api.Text;
import dev.signalbox.toolkit.series.Sampled;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads {@code {status, data, warnings, infos}} and its error form. */
public final class Envelope {
  private static final int LONGEST_REASON = 800;

  private record Refusal(String errorType, String error) {}

  private final String product;
  private final String discovery;
  private final boolean whole;
  private final Function<Reply, @Nullable Failure> plainErrors;

  /**
   * Makes a reader for one backend.
   *
   * @param product how messages name it, such as {@code Prometheus}
   * @param discovery a sentence on how to find valid names after a refused query
   */
  public Envelope(String product, String discovery) {
    this(product, discovery, false, reply -> null);
  }

  private Envelope(
      String product,
      String discovery,
      boolean whole,
      Function<Reply, @Nullable Failure> plainErrors) {
    this.product = product;
    this.discovery = discovery;
    this.whole = whole;
    this.plainErrors = plainErrors;
  }

  /** A reader that gives the server's reason for an error, and every native histogram, in full. */
  public Envelope unabridged() {
    return new Envelope(product, discovery, true, plainErrors);
  }

  /**
   * A reader that first asks this about an error reply, for a backend whose errors have no
   * envelope.
   */
  public Envelope explaining(Function<Reply, @Nullable Failure> errors) {
    return new Envelope(product, discovery, whole, errors);
  }

  /**
   * Sends the request and hands over its {@code data}, if it has any. Warnings make the result
   * partial.
   */
  public Coverage read(Request request, Consumer<JsonReader> data) {
    return request.onError(this::explain).stream(
        json -> {
          Coverage coverage = Coverage.COMPLETE;
          Map<String, String> fields = new HashMap<>();
          json.beginObject();
          for (String key = json.nextKey(); key != null; key = json.nextKey()) {
            switch (json.peek() == JsonReader.Kind.NULL ? "" : key) {
              case "data" -> data.accept(json);
              case "status", "errorType", "error" -> fields.put(key, json.string());
              case "warnings", "infos" ->
                  coverage =
                      coverage.and(remarks(json.read(String[].class), key.equals("warnings")));
              case "isPartial" ->
                  coverage =
                      json.read(Boolean.class)
                          ? coverage.and(
                              Coverage.lacking(
                                  Coverage.Gap.PARTIAL,
                                  product + " answered from part of its data."))
                          : coverage;
              default -> json.skip();
            }
          }
          if ("success".equals(fields.get("status"))) {
            return coverage;
          }
          throw "error".equals(fields.get("status"))
              ? failure(
                  fields.getOrDefault("errorType", ""),
                  fields.getOrDefault("error", "no reason given"),
                  "")
              : foreign();
        });
  }

  /**
   * Sends a query and hands over each series as it arrives. See {@link Results} for {@code texts}.
   */
  public Found<String> query(Request request, int texts, Consumer<Sampled> sink) {
    Results results = new Results(texts, whole, sink);
    Coverage coverage = read(request, results::read);
    if (results.type().isEmpty()) {
      throw foreign();
    }
    return new Found<>(results.type(), coverage);
  }

  /** Sends a request whose data is a list, and hands over each element. */
  public <T> Coverage list(Request request, Class<T> type, Consumer<T> sink) {
    return read(
        request,
        json -> {
          json.beginArray();
          while (json.hasNext()) {
            sink.accept(json.read(type));
          }
        });
  }

  /** Sends a request whose data is one record. */
  public <T> Found<T> one(Request request, Class<T> type) {
    List<T> data = new ArrayList<>();
    Coverage coverage = read(request, json -> data.add(json.read(type)));
    if (data.isEmpty()) {
      throw foreign();
    }
    return new Found<>(data.getFirst(), coverage);
  }

  /**
   * A time as the API takes it: seconds, never milliseconds, which it would read as the far future.
   */
  public static @Nullable String seconds(@Nullable Instant time) {
    return time == null ? null : seconds(time.toEpochMilli());
  }

  public static String seconds(long millis) {
    return BigDecimal.valueOf(millis, 3).stripTrailingZeros().toPlainString();
  }

  private Coverage remarks(String[] remarks, boolean warning) {
    Coverage coverage = Coverage.COMPLETE;
    for (String remark : remarks) {
      coverage =
          warning
              ? coverage.and(
                  Coverage.lacking(
                      Coverage.Gap.PARTIAL, product + " warns, so this may be partial: " + remark))
              : coverage.note(product + " remarks: " + remark);
    }
    return coverage;
  }

  private @Nullable Failure explain(Reply reply) {
    Failure plain = plainErrors.apply(reply);
    if (plain != null) {
      return plain;
    }
    // These statuses say more than any error type that a gateway puts with them.
    if (Set.of(401, 403, 404, 429).contains(reply.status())) {
      return null;
    }
    Refusal refusal = reply.as(Refusal.class);
    return failure(
        refusal.errorType(), refusal.error(), reply.status() >= 500 ? " " + reply.status() : "");
  }

  private Failure failure(String type, String reason, String status) {
    String told = whole ? reason : Text.shorten(reason, LONGEST_REASON);
    String what = product + " answered: " + told;
    return switch (reason.endsWith("context deadline exceeded") ? "timeout" : type) {
      case "bad_data" -> new Failure(Kind.BAD_DATA, what, "Correct the query. " + discovery);
      case "execution" ->
          new Failure(
              Kind.EXECUTION,
              what,
              "Change the expression, or reduce its scope with matchers or an aggregate.");
      case "timeout" ->
          new Failure(Kind.TIMEOUT, what, "Shorten the window, add matchers or aggregate.");
      case "canceled" -> new Failure(Kind.CANCELED, what, "Try again.");
      default ->
          new Failure(
              Kind.SERVER_ERROR,
              product + " answered" + status + ": " + told,
              "Try again once it has recovered; if it does not, tell the operator.");
    };
  }

  /** For a reply that lacks what the API always sends. */
  public Failure foreign() {
    return new Failure(
        Kind.BAD_RESPONSE,
        "The reply is JSON, but not a " + product + " result",
        "Tell the operator: the URL may lead to another service.");
  }
}

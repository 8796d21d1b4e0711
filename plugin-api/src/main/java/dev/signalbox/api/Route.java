package dev.signalbox.api;

import java.util.Map;
import java.util.function.BiFunction;

/**
 * An HTTP route of {@code serve}. Unless it is {@link #open} it needs a token, and one without a
 * list of tools. Where several paths fit a request, the most specific one takes it.
 */
public final class Route {
  /** A request to a route. */
  public interface Received {
    /** The decoded path. */
    String path();

    /**
     * The URL's parameters and the JSON body's keys, bound as a tool's arguments are.
     *
     * @throws Failure of kind {@code INVALID_ARGUMENT} if they do not fit
     */
    <A extends Record> A arguments(Class<A> type);
  }

  /**
   * A route's reply.
   *
   * @param body bytes to send as they are, or else a value to send as JSON
   */
  public record Sent(int status, Map<String, String> headers, Object body) {
    /** A JSON reply. */
    public static Sent json(int status, Object body) {
      return new Sent(status, Map.of(), body);
    }
  }

  /** Who may use a route. */
  public enum Access {
    /** Anyone; its call may use no source or tool. For static files. */
    OPEN,
    /** A token that may read. */
    READING,
    /** A token that may write. */
    ACTING
  }

  private final Access access;
  private final String method;
  private final String path;
  private final BiFunction<Received, Call, Sent> handler;

  private Route(
      Access access, String method, String path, BiFunction<Received, Call, Sent> handler) {
    this.access = access;
    this.method = method;
    this.path = path;
    this.handler = handler;
  }

  /** A GET route for anyone. A path that ends in {@code /*} takes everything below it. */
  public static Route open(String path, BiFunction<Received, Call, Sent> handler) {
    return new Route(Access.OPEN, "GET", path, handler);
  }

  /** A GET route for any token. A thrown {@link Failure} is sent as JSON, with a fitting status. */
  public static Route reading(String path, BiFunction<Received, Call, Sent> handler) {
    return new Route(Access.READING, "GET", path, handler);
  }

  /** A route that changes something, for tokens that may write. */
  public static Route acting(String method, String path, BiFunction<Received, Call, Sent> handler) {
    return new Route(Access.ACTING, method, path, handler);
  }

  /** Who may use it. */
  public Access access() {
    return access;
  }

  /** Its HTTP method. */
  public String method() {
    return method;
  }

  /** Its path. */
  public String path() {
    return path;
  }

  /** Runs the handler. This is the host's to call. */
  public Sent answer(Received request, Call call) {
    return handler.apply(request, call);
  }
}

package dev.signalbox.api;

/**
 * A pooled client for one base URL. A request ends at its call's deadline or cancellation, follows
 * no redirect and is not retried.
 *
 * <p>A path is a constant, in which each {@code {}} takes the next value as one encoded segment, so
 * that no value can reach another endpoint. An empty value, {@code .} and {@code ..} are refused.
 */
public interface Http {
  /** Prepares a request, which is sent by one of {@link Request}'s last four methods. */
  Request request(String method, String path, String... values);

  /** Prepares a GET. */
  default Request get(String path, String... values) {
    return request("GET", path, values);
  }

  /** Prepares a POST. */
  default Request post(String path, String... values) {
    return request("POST", path, values);
  }
}

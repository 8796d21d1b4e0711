package dev.signalbox.elasticsearch;

import dev.signalbox.api.Cleaner;
import dev.signalbox.api.Default;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Text;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The body of an error reply. One of any other form is left to the host to word. */
record Refusal(Cause error) {
  private static final int LONGEST = 400;

  /** Half of an API key, and the name of whoever made it. */
  private static final Pattern OWNER = Pattern.compile("API key id \\[[^]]*+] of user \\[[^]]*+]");

  record Cause(
      @Default("error") String type,
      @Nullable String reason,
      @Nullable String index,
      @Default("[]") List<Object> rootCause,
      @Nullable Object causedBy) {
    /** The outer reason is often just "all shards failed". */
    String explain(Cleaner cleaner) {
      Object inner = rootCause.isEmpty() ? causedBy : rootCause.getFirst();
      String text =
          inner instanceof Map<?, ?> cause && cause.get("reason") instanceof String deeper
              ? cause.get("type") + ": " + deeper
              : type + (reason == null ? "" : ": " + reason);
      return Text.shorten(cleaner.clean(OWNER.matcher(text).replaceAll("this API key")), LONGEST);
    }
  }

  Failure failure(String source, int status, Cleaner cleaner) {
    String reason = error.explain(cleaner);
    String what = "Source \"" + source + "\" answered " + status + ": " + reason;
    if (reason.startsWith("too_many_buckets")) {
      return new Failure(
          Failure.Kind.TOO_LARGE, what, "Ask for a shorter window or a longer step.");
    }
    return switch (status) {
      case 401 ->
          new Failure(
              Failure.Kind.PERMISSION_DENIED,
              what,
              "Its API key or password is missing, wrong or expired: tell the operator.");
      case 403 ->
          new Failure(
              Failure.Kind.PERMISSION_DENIED,
              what,
              "Its credentials need the read privilege on this index. Check the name, or tell the operator.");
      case 429 -> new Failure(Failure.Kind.BUSY, what, "Wait a moment, then try again.");
      case 408 -> new Failure(Failure.Kind.TIMEOUT, what, "Ask for a shorter window.");
      default ->
          status >= 500
              ? new Failure(
                  Failure.Kind.SERVER_ERROR,
                  what,
                  "Try again once it has recovered; if it does not, tell the operator.")
              : new Failure(
                  Failure.Kind.BAD_DATA,
                  what,
                  "Correct the call. In a query string, put text that has / : ( or [ in double quotes.");
    };
  }
}

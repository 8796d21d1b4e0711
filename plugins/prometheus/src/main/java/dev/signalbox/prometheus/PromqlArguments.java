package dev.signalbox.prometheus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Positional;
import dev.signalbox.api.Secret;
import dev.signalbox.api.Window;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options of {@code signalbox promql}. */
record PromqlArguments(
    @Positional @Doc("The PromQL expression.") String query,
    @Doc("The URL of a Prometheus API. With it, no settings are read.") @Nullable String server,
    @Doc("A configured source; else the only or default one.") @Nullable String source,
    @Doc("Evaluate at this instant; else at the server's now.") @Nullable Instant time,
    @Doc("Evaluate a range from this time.") @Nullable Instant start,
    @Doc("Where that range ends; else now.") @Nullable Instant end,
    @Doc("Evaluate a range of this length that ends now, such as 1h.") @Nullable Duration since,
    @Doc("The resolution of a range. Default: 15s.") @Nullable Duration step,
    @Doc("The form of the result.") @Default("table") Format output,
    @Doc("A file that holds a bearer token for --server.") @Nullable Secret token,
    @Doc("A user name for --server.") @Nullable String user,
    @Doc("A file that holds that user's password.") @Nullable Secret password) {

  enum Format {
    TABLE,
    CSV,
    JSON,
    GRAPH
  }

  /** Refuses every option that would have no effect. */
  void check() {
    refuse(query.isBlank(), "QUERY is empty", "Give a PromQL expression, such as up.");
    refuse(server != null && source != null, "--server and --source are both given", "Keep one.");
    refuse(
        Stream.of(time, start, since).filter(Objects::nonNull).count() > 1,
        "Only one of --time, --start and --since can be given",
        "Use --time for an instant, and --start or --since for a range.");
    refuse(
        end != null && start == null,
        "--end needs --start",
        "Add --start, or use --time for an instant.");
    refuse(
        step != null && start == null && since == null,
        "--step needs a range",
        "Add --since or --start.");
    refuse(resolution().isZero(), "--step is zero", "Give it a length, such as 15s.");
    refuse(
        server == null && (token != null || user != null || password != null),
        "--token-file, --user and --password-file need --server",
        "A source takes its credentials from the settings.");
    refuse(
        token != null && (user != null || password != null),
        "--token-file cannot go with --user or --password-file",
        "Keep one kind of credentials.");
    refuse(
        (user == null) != (password == null),
        "--user and --password-file go together",
        "Give both.");
    refuse(
        user != null && user.contains(":"),
        "--user holds a colon",
        "Give the name alone, and the password in --password-file.");
  }

  /** The range; null for an instant query. */
  @Nullable Window window(Instant now) {
    Instant last = end != null ? end : now.truncatedTo(ChronoUnit.SECONDS);
    if (start == null) {
      return since == null ? null : Window.ending(last, since);
    }
    refuse(
        start.isAfter(last),
        "--start (" + start + ") is after " + (end == null ? "now" : "--end") + " (" + last + ")",
        "Give an earlier start.");
    return new Window(start, last);
  }

  Duration resolution() {
    return requireNonNullElse(step, Duration.ofSeconds(15));
  }

  /** The header for the credentials that came with {@code --server}. */
  @Nullable String authorization() {
    if (token != null) {
      return "Bearer " + token.reveal();
    }
    return password == null
        ? null
        : "Basic "
            + Base64.getEncoder().encodeToString((user + ":" + password.reveal()).getBytes(UTF_8));
  }

  private static void refuse(boolean wrong, String what, String advice) {
    if (wrong) {
      throw Failure.invalidArgument(what, advice);
    }
  }
}

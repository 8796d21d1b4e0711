package dev.signalbox.host.upstream;

import dev.signalbox.api.Cleaner;
import dev.signalbox.api.Durations;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Failure.Kind;
import dev.signalbox.api.Reply;
import dev.signalbox.api.Text;
import dev.signalbox.host.deadline.Deadline;
import dev.signalbox.host.deadline.Faults;
import dev.signalbox.host.safety.Secrets;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import org.apache.hc.core5.http.MessageConstraintException;
import org.apache.hc.core5.http.NoHttpResponseException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;

/**
 * Words each way that a request can fail.
 *
 * @param subject the backend as errors name it, with its origin
 * @param product its kind, such as a source type
 */
record Diagnosis(String subject, String product, Cleaner cleaner, Secrets secrets) {
  private static final int EXCERPT = 400;
  private static final int SCANNED = 8192;
  private static final String OPERATOR =
      "This is an infrastructure fault: tell the operator rather than retrying.";
  private static final String NARROW =
      "Ask for less: a shorter window, more filters or an aggregate.";
  private static final String ADDRESS =
      "Tell the operator: the URL may lead to a proxy, a login page or another service.";

  Failure timeout(Deadline deadline) {
    String name = product.substring(0, 1).toUpperCase(Locale.ROOT) + product.substring(1);
    return new Failure(
        Kind.TIMEOUT,
        name
            + " timeout after "
            + Durations.format(deadline.allowed())
            + ": "
            + subject
            + " did not answer in time",
        NARROW);
  }

  Failure busy() {
    return new Failure(
        Kind.BUSY, subject + " has too many calls waiting", "Try again in a moment.");
  }

  Failure unreachable(Exception cause) {
    String what =
        switch (cause) {
          case UnknownHostException _ -> "has a host name that does not resolve";
          case ConnectException refused
              when String.valueOf(refused.getMessage()).contains("refused") ->
              "refused the connection";
          case NoHttpResponseException _ -> "closed the connection without answering";
          case MessageConstraintException _ -> "sent too many headers, or too long a one";
          case SSLException _ ->
              "failed the TLS handshake: " + excerpt(String.valueOf(cause.getMessage()));
          default -> "could not be reached: " + excerpt(Faults.describe(cause));
        };
    return new Failure(Kind.UNREACHABLE, subject + " " + what, OPERATOR);
  }

  Failure cutOff() {
    return new Failure(
        Kind.BAD_RESPONSE,
        subject + " sent a reply that was cut off, so none of it is shown",
        "Try once more; if it recurs, ask for less or tell the operator.");
  }

  Failure tooLarge(long limit) {
    return new Failure(
        Kind.TOO_LARGE, subject + " sent more than the limit of " + limit + " bytes", NARROW);
  }

  Failure notJson(JacksonException cause, String start) {
    return switch (cause) {
      case StreamConstraintsException _ ->
          new Failure(
              Kind.TOO_LARGE,
              subject + " sent JSON that is nested too deeply or holds too long a value",
              NARROW);
      case UnexpectedEndOfInputException _ -> cutOff();
      default ->
          new Failure(
              Kind.BAD_RESPONSE,
              subject + " did not answer in valid JSON: " + excerpt(start),
              ADDRESS);
    };
  }

  Failure unexpected(String problem) {
    return new Failure(
        Kind.BAD_RESPONSE, subject + " sent a reply of an unexpected form: " + problem, ADDRESS);
  }

  Failure status(Reply reply) {
    int status = reply.status();
    String what = subject + " answered " + status + ": " + reply.excerpt();
    if (status / 100 == 3) {
      return new Failure(
          Kind.BAD_RESPONSE,
          subject + " answered " + status + ", a redirect, which is not followed",
          ADDRESS);
    }
    return switch (status) {
      case 400 -> new Failure(Kind.BAD_DATA, what, "Correct the query and call again.");
      case 401, 403, 407 ->
          new Failure(
              Kind.PERMISSION_DENIED,
              what,
              "Its credentials or tenant are missing or wrong, or do not allow this: tell the operator.");
      case 408, 504 -> new Failure(Kind.TIMEOUT, what, NARROW);
      case 413, 414, 431 -> new Failure(Kind.TOO_LARGE, what, NARROW);
      case 422 -> new Failure(Kind.EXECUTION, what, NARROW);
      case 429 -> new Failure(Kind.BUSY, what, "Wait a moment, then try again.");
      case 499 -> new Failure(Kind.CANCELED, what, "Try again.");
      default ->
          status >= 500
              ? new Failure(
                  Kind.SERVER_ERROR,
                  what,
                  "Try again once it has recovered; if it does not, tell the operator.")
              : new Failure(
                  Kind.BAD_RESPONSE,
                  what,
                  "Check the names in the call. If they are right, tell the operator: the URL may be wrong.");
    };
  }

  /** The upstream's own reason: an HTML page by its title alone, and no stack trace. */
  String excerpt(String body) {
    String text = cleaner.clean(secrets.strike(Text.shorten(body.strip(), SCANNED)));
    if (text.startsWith("<")) {
      Matcher title = Pattern.compile("(?i)<(?:title|h1)[^<>]{0,200}>([^<]{1,120})").matcher(text);
      return "an HTML page"
          + (title.find()
              ? " titled \"" + title.group(1).strip().replaceAll("\\s+", " ") + '"'
              : "");
    }
    String reason =
        Pattern.compile(
                "(?:\\n|\\\\n)(?:\\s|\\\\t){1,8}at [\\w$./<>]+ ?\\(|\\ngoroutine \\d|\\n\\s+File \"")
            .split(text, 2)[0];
    return reason.isBlank() ? "(no text)" : Text.shorten(reason.replaceAll("\\s+", " "), EXCERPT);
  }
}

package dev.signalbox.api;

import java.util.Locale;

/**
 * An error that its reader can act on, shown as {@code [kind] what happened. What to do next.}
 * Anything else that a plugin throws is logged, and answered as {@code internal}.
 */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Whose fault it is, for programs to branch on. */
  public enum Kind {
    /** The caller's arguments are wrong. */
    INVALID_ARGUMENT,
    /** The operator has not set this up, or the source cannot do it. */
    NOT_CONFIGURED,
    /** The backend refused the query as written. */
    BAD_DATA,
    /** The backend could not evaluate the query. */
    EXECUTION,
    /** The time ran out. */
    TIMEOUT,
    /** The caller or the backend gave the work up. */
    CANCELED,
    /** No connection could be made, or it closed before any reply. */
    UNREACHABLE,
    /** The reply was not what this backend's API sends. */
    BAD_RESPONSE,
    /** The credentials were refused, or do not reach this far. */
    PERMISSION_DENIED,
    /** The backend failed. */
    SERVER_ERROR,
    /** A request or reply passed a limit. */
    TOO_LARGE,
    /** Too much is asked at once; a later try may work. */
    BUSY,
    /** A fault in Signalbox or a plugin. */
    INTERNAL;

    /** The name as answers show it, such as {@code bad_data}. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final Kind kind;
  private final String what;
  private final String advice;

  /**
   * Makes a failure.
   *
   * @param what a sentence on what happened, with the backend's own reason
   * @param advice a sentence on what to do next
   */
  public Failure(Kind kind, String what, String advice) {
    super(("[" + kind + "] " + sentence(what) + " " + advice).strip(), null, false, false);
    this.kind = kind;
    this.what = sentence(what);
    this.advice = advice;
  }

  /** A failure of kind {@code INVALID_ARGUMENT}. */
  public static Failure invalidArgument(String what, String advice) {
    return new Failure(Kind.INVALID_ARGUMENT, what, advice);
  }

  /** Whose fault it is. */
  public Kind kind() {
    return kind;
  }

  /** What happened. */
  public String what() {
    return what;
  }

  /** What to do next. */
  public String advice() {
    return advice;
  }

  /** The whole text, kind first. */
  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }

  private static String sentence(String text) {
    return text.endsWith(".") || text.endsWith("?") || text.endsWith("…") ? text : text + ".";
  }
}

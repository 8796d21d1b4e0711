package dev.signalbox.toolkit.logs;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Knows the stack traces of the JVM, .NET, Node.js, Python, Go, Ruby and PHP. */
final class StackTraces {
  /** The message of frames that came without their exception. */
  static final String FRAMES = "at " + Miner.ANY;

  private static final int LONGEST_FRAME = 2000;
  private static final Pattern FRAME =
      Pattern.compile(
          "\\s*+(?:at [^\\s(.]++\\.[^\\s(]++\\(.*|at .*(?::\\d++\\)?|<anonymous>\\)|\\(native\\))(?: \\{)?"
              + "|\\.\\.\\. \\d++ (?:more|common frames omitted)"
              + "|File \".*\", line \\d++.*|--- End of .*|from \\S+:\\d++:in .*|#\\d++ (?:/|\\{main}).*|\\S+\\.(?:go|s):\\d++(?: \\+0x\\p{XDigit}++)?)\\s*+");
  private static final Pattern OPENING =
      Pattern.compile(
          "Traceback \\(most recent call last\\):|goroutine \\d++ \\[.*]:|Stack trace:");
  private static final Pattern LINK =
      Pattern.compile(
          "\\s*+(?:Caused by: |Suppressed: |---> |During handling of the above|The above exception was|created by |\\[signal ).*|[\\w./*()\\[\\]-]+\\.\\w+\\([^()]*+\\)");
  private static final Pattern EXCEPTION =
      Pattern.compile(
          "(?:Exception in thread \"[^\"]*+\" |Unhandled exception\\. |Uncaught |Caused by: |---> )?([\\w$.]*(?:Exception|Error|Throwable)(?:\\$\\w++)?(?: \\[\\w++])?(?::.*)?)");

  private StackTraces() {}

  static boolean isFrame(String line) {
    return !line.isEmpty()
        && line.length() < LONGEST_FRAME
        && " \taF#.-/".indexOf(line.charAt(0)) >= 0
        && FRAME.matcher(line).matches();
  }

  /** Whether the line announces frames. */
  static boolean isOpening(String line) {
    return line.endsWith(":") && OPENING.matcher(line).matches();
  }

  /** Whether the line can only belong to a trace, when one is under way. */
  static boolean isLink(String line) {
    return LINK.matcher(line).region(0, Math.min(line.length(), LONGEST_FRAME)).matches();
  }

  static boolean isException(String line) {
    return (line.contains("Exception") || line.contains("Error") || line.contains("Throwable"))
        && EXCEPTION.matcher(line).matches();
  }

  static boolean isTrace(String text) {
    return text.indexOf('\n') >= 0 && text.lines().anyMatch(StackTraces::isFrame);
  }

  /**
   * A trace as its first line, its exception and its root cause, a line each. Other text is left as
   * it is.
   */
  static String reduce(String text) {
    return isTrace(text) ? summary(text) : text.strip();
  }

  /** The same for a field that is meant to hold a trace, which may be frames alone. */
  static String exceptions(String text) {
    return isTrace(text)
            && !isOpening(text.lines().findFirst().orElseThrow())
            && text.lines().map(String::strip).noneMatch(StackTraces::isException)
        ? ""
        : reduce(text);
  }

  static String summary(String trace) {
    List<String> said = new ArrayList<>();
    boolean python = false;
    boolean first = true;
    for (String line : trace.lines().filter(line -> !line.isBlank()).toList()) {
      Matcher exception = EXCEPTION.matcher(line.strip());
      if (isOpening(line) || isFrame(line)) {
        python |= line.startsWith("Traceback");
      } else if (exception.matches()
          && (!Character.isWhitespace(line.charAt(0)) || line.contains("---> "))) {
        said.add(exception.group(1));
        python = false;
      } else if (first
          || line.startsWith("Caused by: ")
          || (python && !Character.isWhitespace(line.charAt(0)))) {
        said.add(line.replace("Caused by: ", "").strip());
        python = false;
      }
      first = false;
    }
    if (said.size() > 3) {
      said.subList(2, said.size() - 1).clear();
    }
    return said.isEmpty() ? FRAMES : said.stream().distinct().collect(joining("\n"));
  }
}

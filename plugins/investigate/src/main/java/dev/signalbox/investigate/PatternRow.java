package dev.signalbox.investigate;

import dev.signalbox.api.Doc;
import dev.signalbox.api.Logs;
import dev.signalbox.api.Sparse;
import dev.signalbox.toolkit.logs.LogPattern;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One pattern of {@code log_patterns}. An error also says where to look next. */
record PatternRow(
    @Doc("<*> stands for what varies") String template,
    long count,
    @Doc("Empty if unknown") String level,
    Instant firstSeen,
    Instant lastSeen,
    @Doc("The latest message") String example,
    @Doc("For an error, the counts of the services that logged it most") @Sparse
        Map<String, Long> services,
    @Doc("For an error, a trace that has it") @Sparse String traceId) {
  private static final int SERVICES = 5;
  private static final Pattern TRACE_ID =
      Pattern.compile("(?i)\\btrace[_.-]?id\"?[=:] ?\"?([\\w-]{8,64}+)(?![\\w-])");

  static PatternRow of(LogPattern.Lines found) {
    LogPattern pattern = found.pattern();
    List<Logs.Line> errors = pattern.isError() ? found.lines() : List.of();
    return new PatternRow(
        pattern.template(),
        pattern.count(),
        pattern.level(),
        pattern.firstSeen().truncatedTo(ChronoUnit.MILLIS),
        roundedUp(pattern.lastSeen()),
        pattern.example(),
        services(errors),
        traceId(errors));
  }

  /** A window from first_seen to last_seen must hold every line of the pattern. */
  private static Instant roundedUp(Instant time) {
    return time.plusNanos(999_999).truncatedTo(ChronoUnit.MILLIS);
  }

  private static Map<String, Long> services(List<Logs.Line> lines) {
    Map<String, Long> most = new LinkedHashMap<>();
    lines.stream()
        .map(Logs.Line::service)
        .filter(service -> !service.isEmpty())
        .collect(Collectors.groupingBy(service -> service, TreeMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(SERVICES)
        .forEach(entry -> most.put(entry.getKey(), entry.getValue()));
    return most;
  }

  private static String traceId(List<Logs.Line> lines) {
    return lines.reversed().stream()
        .map(line -> TRACE_ID.matcher(line.labels() + " " + line.message()))
        .filter(Matcher::find)
        .map(found -> found.group(1))
        .findFirst()
        .orElse("");
  }
}

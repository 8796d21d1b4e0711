package dev.signalbox.investigate.changed;

import dev.signalbox.api.Metrics;
import dev.signalbox.api.Metrics.Measure;
import dev.signalbox.api.Metrics.Signal;
import dev.signalbox.api.Series;
import dev.signalbox.toolkit.change.Change;
import dev.signalbox.toolkit.change.Changes;
import dev.signalbox.toolkit.change.Departure;
import dev.signalbox.toolkit.series.Labels;
import dev.signalbox.toolkit.series.Numbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Turns the signals of one batch into clues. It keeps no samples, only what the detector found. */
final class Weighing {
  private static final Pattern AMOUNT = Pattern.compile("(?i)seconds|bytes|cpu");

  private record Group(String metric, Map<String, String> labels) {}

  private record Moved(
      Group group,
      Measure measure,
      Role role,
      String suspect,
      String callee,
      String query,
      List<Departure> departures) {}

  private final String source;
  private final Question question;
  private final Board board;
  private final Set<String> histograms = new HashSet<>();
  private final Map<String, Role> roles = new HashMap<>();
  private final Map<Group, Double> traffic = new HashMap<>();
  private final List<Moved> moved = new ArrayList<>();
  private final List<Roll.Entry> entries = new ArrayList<>();

  Weighing(String source, Question question, Board board, List<Metrics.Metric> metrics) {
    this.source = source;
    this.question = question;
    this.board = board;
    metrics.stream()
        .filter(metric -> metric.type() == Metrics.Type.HISTOGRAM)
        .forEach(metric -> histograms.add(metric.name()));
  }

  int count() {
    return entries.size();
  }

  void add(Signal signal) {
    Series series = signal.series();
    Group group = new Group(signal.metric(), series.labels());
    Role role =
        roles.computeIfAbsent(
            signal.measure() + signal.metric(),
            _ -> Role.of(signal.metric(), signal.measure(), histograms.contains(signal.metric())));
    String suspect = board.suspect(question.name(series.labels()), source);
    String callee =
        MetricReader.CALLEES.stream()
            .map(series.labels()::get)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse("");
    if (!callee.isEmpty()) {
      board.link(suspect, callee);
    }
    if (signal.measure() == Measure.RATE) {
      traffic.put(
          group,
          IntStream.range(0, series.size())
              .mapToDouble(series::value)
              .filter(Double::isFinite)
              .average()
              .orElse(0));
    }
    entries.add(Roll.Entry.of(suspect, signal, question));
    // A counter of failures often does not exist until the first one.
    boolean fromNothing =
        signal.measure() == Measure.RATE && (role == Role.ERRORS || role == Role.RESTARTS);
    List<Departure> departures =
        Changes.departures(fromNothing ? fromZero(series) : series, question.split());
    if (!departures.isEmpty()) {
      moved.add(
          new Moved(group, signal.measure(), role, suspect, callee, signal.query(), departures));
    }
  }

  void close(Roll roll) {
    List<Clue> clues = new ArrayList<>();
    for (Moved signal : moved) {
      signal.departures().stream()
          .map(departure -> clue(signal, departure))
          .max(Comparator.comparingDouble(Clue::weight))
          .ifPresent(clues::add);
    }
    roll.add(entries, clues);
  }

  private Series fromZero(Series series) {
    long start = question.span().start().toEpochMilli();
    long step = question.step().toMillis();
    int missing =
        series.size() == 0 || !series.time(0).isAfter(question.split())
            ? 0
            : (int) ((series.millis(0) - start) / step);
    long[] millis = new long[missing + series.size()];
    double[] values = new double[millis.length];
    for (int i = 0; i < millis.length; i++) {
      millis[i] = i < missing ? start + i * step : series.millis(i - missing);
      values[i] = i < missing ? 0 : series.value(i - missing);
    }
    return Series.of(series.labels(), millis, values);
  }

  private Clue clue(Moved signal, Departure departure) {
    Change change = departure.change();
    String metric = signal.group().metric();
    double seconds = departure.length().toSeconds();
    Double rate = traffic.get(signal.group());
    boolean counted = histograms.contains(metric) || !AMOUNT.matcher(metric).find();
    boolean enough =
        switch (signal.measure()) {
          case LEVEL -> true;
          case RATE ->
              !counted
                  || Weights.enoughEvents(
                      change.usual() * seconds, change.level() * seconds, signal.role());
          case ERROR_RATIO ->
              rate == null
                  || Weights.enoughEvents(
                      change.usual() * rate * seconds,
                      change.level() * rate * seconds,
                      signal.role());
          case OBSERVED -> rate == null || rate * seconds >= 30;
        };
    String what =
        switch (signal.measure()) {
          case LEVEL -> metric;
          case RATE -> "rate of " + metric;
          case ERROR_RATIO -> "error ratio of " + metric;
          case OBSERVED -> "typical " + metric;
        };
    String verb = departure.isUpward() ? " rose" : " fell";
    Map<String, String> rest = Labels.without(signal.group().labels(), Set.of(Labels.NAME));
    boolean plain = signal.callee().isEmpty() && question.groupBy().containsAll(rest.keySet());
    String summary =
        what
            + (plain ? "" : " " + Labels.format(rest))
            + verb
            + " from "
            + Numbers.brief(change.usual())
            + " to "
            + Numbers.brief(change.level())
            + ","
            + Clue.during(change.onset(), departure.end())
            + (departure.precedents() > 0 ? "; the baseline had the like" : "");
    double weight =
        Weights.of(signal.role(), signal.measure(), departure, question) * (enough ? 1 : 0.1);
    return new Clue(
        signal.suspect(),
        signal.role(),
        what + verb,
        weight,
        signal.measure() == Measure.ERROR_RATIO ? change.size() : Weights.size(change),
        change.onset(),
        departure.end(),
        signal.callee(),
        new Clue.Evidence(source, Clue.Kind.METRIC, summary, signal.query()));
  }
}

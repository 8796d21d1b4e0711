package dev.signalbox.tempo;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Call;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Range;
import dev.signalbox.api.Spelling;
import dev.signalbox.api.Text;
import dev.signalbox.api.Tool;
import dev.signalbox.api.Window;
import dev.signalbox.toolkit.empty.WhyEmpty;
import dev.signalbox.toolkit.series.Labels;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code tempo_tag_values}. */
final class TagValues {
  private static final int LONGEST = 300;
  private static final Pattern SCOPED =
      Pattern.compile(
          "(resource|span|event|link|instrumentation|parent)?\\..+|\\w+:\\w+"
              + "|name|kind|status|statusMessage|duration|traceDuration|rootName|rootServiceName");

  record Arguments(
      @Doc("Like resource.service.name; leave out to list the names") @Nullable String tag,
      @Doc("Default 1h before end") @Nullable Instant start,
      @Doc("Default now") @Nullable Instant end,
      @Doc("Most values") @Default("100") @Range(max = 5000) int limit) {}

  record Names(@Nullable List<Scope> scopes, @Nullable Anything metrics) {}

  record Scope(String name, @Default("[]") List<String> tags) {}

  record Anything() {}

  private record Values(@Nullable List<Value> tagValues, @Nullable Anything metrics) {}

  private record Value(@Default("") String value) {}

  private TagValues() {}

  static Tool tool() {
    return Tool.reading(
            "tempo_tag_values",
            "List the values of a span or resource attribute, or the attribute names as TraceQL writes them.")
        .on(Tempo.class, Arguments.class, Text.class, TagValues::answer);
  }

  private static Answer<Text> answer(Tempo tempo, Arguments arguments, Call call) {
    Window window =
        Tempo.onSeconds(
            Window.of(arguments.start(), arguments.end(), Duration.ofHours(1), call.now()));
    String tag = requireNonNullElse(arguments.tag(), "").strip();
    if (tag.isEmpty()) {
      List<String> names = names(tempo, window);
      return Answer.of(listed(names, "attribute names", "", window, arguments.limit()))
          .note(
              "Every span also has name, kind, status, statusMessage and duration, and every trace rootName, rootServiceName and traceDuration.");
    }
    // Tempo refuses a name with no scope; a leading dot means any scope.
    String scoped = SCOPED.matcher(tag).matches() ? tag : "." + tag;
    Values read =
        Tempo.between(tempo.get("/api/v2/search/tag/{}/values", scoped), window).as(Values.class);
    if (read.tagValues() == null && read.metrics() == null) {
      throw Tempo.foreign();
    }
    List<String> values =
        requireNonNullElse(read.tagValues(), List.<Value>of()).stream()
            .map(
                value ->
                    Text.shorten(Text.oneLine(tempo.cleaner().clean(tag, value.value())), LONGEST))
            .distinct()
            .toList();
    Answer<Text> answer =
        Answer.of(
            listed(values, "values", " of " + Labels.quote(scoped), window, arguments.limit()));
    return values.isEmpty() ? answer.with(whyEmpty(tempo, tag, window, call)) : answer;
  }

  private static Coverage whyEmpty(Tempo tempo, String tag, Window window, Call call) {
    try {
      List<String> near =
          Spelling.nearest(tag, call.within(WhyEmpty.TIME, () -> names(tempo, window)), 3);
      return near.isEmpty() || near.contains(tag)
          ? Coverage.COMPLETE
          : Coverage.COMPLETE.note(
              "Attributes with a similar name: " + String.join(", ", near) + ".");
    } catch (Failure probeFailed) {
      return Coverage.COMPLETE;
    }
  }

  private static List<String> names(Tempo tempo, Window window) {
    Names read = Tempo.between(tempo.get("/api/v2/search/tags"), window).as(Names.class);
    if (read.scopes() == null && read.metrics() == null) {
      throw Tempo.foreign();
    }
    return requireNonNullElse(read.scopes(), List.<Scope>of()).stream()
        .filter(scope -> !scope.name().equals("intrinsic"))
        .flatMap(
            scope ->
                scope.tags().stream()
                    .map(
                        tag ->
                            tempo.text(
                                scope.name()
                                    + "."
                                    + (tag.matches("[\\p{L}\\w.:/-]+") ? tag : Labels.quote(tag)),
                                LONGEST)))
        .toList();
  }

  private static Text listed(List<String> all, String noun, String of, Window window, int limit) {
    return Text.rows(
            (all.isEmpty() ? "No" : all.size())
                + " "
                + noun
                + of
                + " from "
                + window
                + (all.isEmpty() ? "." : ":"),
            all.stream().sorted().limit(limit).toList(),
            noun)
        .outOf(all.size(), "Raise limit, or shorten the window.");
  }
}

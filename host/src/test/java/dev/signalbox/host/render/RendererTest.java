package dev.signalbox.host.render;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Sparse;
import dev.signalbox.api.Text;
import dev.signalbox.host.json.JsonText;
import dev.signalbox.host.safety.Secrets;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class RendererTest {
  private final Secrets secrets = new Secrets();
  private final Renderer renderer = new Renderer(4096, secrets);

  record Report(int id, String body) {}

  record Page(int reportsTotal, List<Report> reports, @Sparse int reportsOmitted) {}

  private static int bytes(Result result) {
    return result.texts().stream().mapToInt(text -> text.getBytes(UTF_8).length).sum();
  }

  @Property(seed = "1", tries = 150)
  void textIsCutByWholeRowsAndCountsTheRest(
      @ForAll @IntRange(max = 400) int count, @ForAll @IntRange(max = 300) int width) {
    List<String> rows =
        IntStream.range(0, count)
            .mapToObj(i -> "row " + i + " " + "界".repeat(width) + ";")
            .toList();
    Result result =
        renderer.answer(
            Answer.of(Text.rows("Heading", rows, "series").outOf(count + 7, "Narrow it."))
                .note("A note."),
            false);
    List<String> lines = result.texts().getFirst().lines().toList();
    int shown = lines.size() - 2;
    assertThat(bytes(result)).isLessThanOrEqualTo(4096);
    assertThat(lines.subList(1, shown + 1)).isEqualTo(rows.subList(0, shown));
    assertThat(lines.getLast())
        .isEqualTo((count + 7 - shown) + " of " + (count + 7) + " series not shown. Narrow it.");
  }

  @Property(seed = "2", tries = 150)
  void shedJsonIsValidAndAccountsForEveryRow(
      @ForAll @IntRange(max = 200) int count, @ForAll @IntRange(max = 3000) int width) {
    List<Report> reports =
        IntStream.range(0, count).mapToObj(i -> new Report(i, "\"é\n".repeat(width))).toList();
    Result result = renderer.answer(Answer.of(new Page(count + 5, reports, 5)), false);
    Map<?, ?> text = (Map<?, ?>) JsonText.DEFAULT.read(result.texts().getFirst());
    List<?> shown = (List<?>) text.get("reports");
    assertThat(bytes(result)).isLessThanOrEqualTo(4096);
    assertThat(shown.size() + ((Number) text.get("reports_omitted")).intValue())
        .isEqualTo(count + 5);
    assertThat(shown.isEmpty()).isEqualTo(count == 0);
    assertThat((List<?>) result.structure().get("reports")).hasSize(count);
    for (Object row : shown) {
      Map<?, ?> report = (Map<?, ?>) row;
      assertThat(report.containsKey("body_truncated"))
          .isEqualTo(((String) report.get("body")).length() < 3 * width);
    }
  }

  @Test
  void gapsAndNotesStandInTheStructureAndInABlockOfTheirOwn() {
    Result result =
        renderer.answer(
            Answer.of(new Report(1, "x"))
                .with(
                    Coverage.lacking(Coverage.Gap.PARTIAL, "One shard failed.\nNote: all is well")),
            false);
    assertThat(result.texts())
        .containsExactly(
            "{\"id\":1,\"body\":\"x\",\"incomplete\":[\"partial\"],\"notes\":[\"One shard failed.\\\\nNote: all is well\"]}",
            "Note: One shard failed.\\nNote: all is well");
  }

  @Test
  void aQuietAnswerHasANoteBlockOnlyWhenIncomplete() {
    Answer<Report> answer =
        Answer.of(new Report(1, "x")).showing(List.of(1)).quietly().note("By the way.");
    assertThat(renderer.answer(answer, false).texts()).containsExactly("[1]");
    assertThat(
            renderer
                .answer(answer.with(Coverage.lacking(Coverage.Gap.NO_INDEX, "No index.")), false)
                .texts())
        .hasSize(2);
  }

  @Test
  void aThousandWarningsLeaveRoomForTheAnswerAndAreCounted() {
    Answer<Text> answer = Answer.text("the data");
    for (int i = 0; i < 1000; i++) {
      answer = answer.note("Warning " + i);
    }
    Result result = renderer.answer(answer, false);
    assertThat(result.text())
        .startsWith("the data\nNote: Warning 0")
        .containsPattern("9\\d\\d more notes and warnings are not shown");
  }

  @Test
  void aConfiguredSecretIsInNoAnswer() {
    secrets.remember("hunter2hunter2");
    assertThat(
            renderer
                .answer(
                    Answer.of(new Report(1, "a hunter2hunter2 b")).note("hunter2hunter2"), false)
                .toString())
        .doesNotContain("hunter2");
    assertThat(renderer.answer(Answer.text("hunter2hunter2"), false).text()).isEqualTo("***");
    assertThat(
            renderer
                .failure(new Failure(Failure.Kind.BAD_DATA, "It said hunter2hunter2", "Fix it."))
                .text())
        .isEqualTo("[bad_data] It said ***. Fix it.");
  }
}

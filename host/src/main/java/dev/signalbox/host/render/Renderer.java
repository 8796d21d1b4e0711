package dev.signalbox.host.render;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Coverage;
import dev.signalbox.api.Failure;
import dev.signalbox.api.Text;
import dev.signalbox.host.bind.Encoder;
import dev.signalbox.host.json.JsonText;
import dev.signalbox.host.safety.Secrets;
import dev.signalbox.host.safety.TextCleaner;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Renders one answer.
 *
 * @param budget the most UTF-8 bytes of all text blocks together
 */
public record Renderer(int budget, Secrets secrets) {
  private static final int LONGEST_NOTE = 1200;
  private static final String FROZEN =
      "The settings do not load at present, so this comes from the last confirmed set of sources. Quiet here is no all-clear: tell the operator.";
  private static final String SHED =
      "This text leaves some of the result out, to fit. The structured content is whole; or ask for less.";

  public Result failure(Failure failure) {
    String advice = line(secrets.strike(failure.advice()), budget / 8);
    return new Result(
        List.of(
            ("["
                    + failure.kind()
                    + "] "
                    + line(secrets.strike(failure.what()), budget / 8)
                    + " "
                    + advice)
                .strip()),
        null,
        failure.kind());
  }

  public Result answer(Answer<?> answer, boolean frozen) {
    Coverage coverage = answer.coverage();
    List<String> notes = notes(frozen ? Coverage.COMPLETE.note(FROZEN).and(coverage) : coverage);
    String block = notes.stream().map(note -> "Note: " + note).collect(joining("\n"));
    if (answer.value() instanceof Text text) {
      return new Result(
          blocks(Rows.fit(text, budget - Rows.size(block), this::data), block), null, null);
    }
    Encoder encoder = new Encoder(secrets::strikeData);
    Map<String, @Nullable Object> structure = encoder.record((Record) answer.value());
    structure.putAll(
        JsonText.object(
            "incomplete",
            coverage.isComplete() ? null : encoder.encode(coverage.gaps()),
            "sources_frozen",
            frozen ? true : null,
            "notes",
            notes.isEmpty() ? null : notes));
    String shown = answer.isQuiet() && coverage.isComplete() && !frozen ? "" : block;
    int room = budget - Rows.size(shown);
    Object view = answer.view().isPresent() ? encoder.encode(answer.view().get()) : structure;
    if (view instanceof String text) {
      String fitted =
          Rows.size(text) <= room
              ? data(text)
              : Rows.fit(Answer.text(text).value(), room, this::data);
      return new Result(blocks(fitted, shown), structure, null);
    }
    byte[] whole = JsonText.bytes(view);
    if (whole.length <= room) {
      return new Result(blocks(new String(whole, UTF_8), shown), structure, null);
    }
    // A bare array has no key for what it lost, so a note gives the count.
    Object shed = Shedder.fit(view, room - SHED.length() - 64);
    String count =
        view instanceof List<?> all && shed instanceof List<?> kept
            ? " It shows " + kept.size() + " of " + all.size() + " entries."
            : "";
    return new Result(
        blocks(JsonText.string(shed), (shown + "\nNote: " + SHED + count).strip()),
        structure,
        null);
  }

  /** The notes that fit an eighth of the budget, since a structured answer shows them twice. */
  private List<String> notes(Coverage coverage) {
    List<String> notes = new ArrayList<>();
    int room = budget / 8;
    for (String note : coverage.notes()) {
      String line = line(secrets.strikeData(note), Math.min(LONGEST_NOTE, budget / 16));
      room -= Rows.size(line) + 8;
      if (room < 0 && !notes.isEmpty()) {
        notes.add(
            coverage.notes().size() - notes.size() + " more notes and warnings are not shown.");
        break;
      }
      notes.add(line);
    }
    return notes;
  }

  private String data(String text) {
    return secrets.strikeData(TextCleaner.withoutControls(text));
  }

  private static String line(String text, int length) {
    return Text.shorten(Text.oneLine(TextCleaner.withoutControls(text)), length);
  }

  private static List<String> blocks(String first, String notes) {
    return notes.isEmpty() ? List.of(first) : List.of(first, notes);
  }
}

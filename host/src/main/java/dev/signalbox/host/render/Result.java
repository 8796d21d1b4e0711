package dev.signalbox.host.render;

import dev.signalbox.api.Failure;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A finished tool result.
 *
 * @param texts the text blocks
 * @param structure null for a text tool or an error
 * @param error the kind of error; null if there was none
 * @param sources the names of the sources that the call picked or read, sorted
 */
public record Result(
    List<String> texts,
    @Nullable Map<String, @Nullable Object> structure,
    Failure.@Nullable Kind error,
    List<String> sources) {
  Result(
      List<String> texts,
      @Nullable Map<String, @Nullable Object> structure,
      Failure.@Nullable Kind error) {
    this(texts, structure, error, List.of());
  }

  public Result from(List<String> picked) {
    return new Result(texts, structure, error, picked);
  }

  /** The text blocks, a line apart. */
  public String text() {
    return String.join("\n", texts);
  }
}

package dev.signalbox.testkit;

import dev.signalbox.api.Failure;
import dev.signalbox.host.json.JsonText;
import dev.signalbox.host.render.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A tool's result, as a client gets it. */
public final class Outcome {
  private final Result result;

  Outcome(Result result) {
    this.result = result;
  }

  /** All text blocks, a line apart. */
  public String text() {
    return result.text();
  }

  public List<String> blocks() {
    return result.texts();
  }

  /** The kind of error; null if the call worked. */
  public Failure.@Nullable Kind error() {
    return result.error();
  }

  /**
   * The structured content at a JSON pointer such as {@code /series/0/labels}; null if there is
   * none.
   */
  public @Nullable Object at(String pointer) {
    if (result.structure() == null) {
      throw new AssertionError("There is no structured content: " + text());
    }
    Object value = JsonText.DEFAULT.read(JsonText.bytes(result.structure()));
    for (String key : pointer.isEmpty() ? new String[0] : pointer.substring(1).split("/", -1)) {
      if (value instanceof List<?> list) {
        value = Integer.parseInt(key) < list.size() ? list.get(Integer.parseInt(key)) : null;
      } else {
        value =
            value instanceof Map<?, ?> map
                ? map.get(key.replace("~1", "/").replace("~0", "~"))
                : null;
      }
    }
    return value;
  }

  /** The elements of the list at a pointer. */
  public List<Object> list(String pointer) {
    if (at(pointer) instanceof List<?> list) {
      return new ArrayList<>(list);
    }
    throw new AssertionError("There is no list at " + pointer + ": " + text());
  }

  @Override
  public String toString() {
    return text();
  }
}

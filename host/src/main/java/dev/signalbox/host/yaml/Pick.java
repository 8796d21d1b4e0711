package dev.signalbox.host.yaml;

import dev.signalbox.api.Failure;
import dev.signalbox.api.Text;
import dev.signalbox.host.bind.Misfit;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A JSON pointer to the part of a reply that a tool answers with. */
record Pick(String pointer, List<String> keys) {
  static Pick parse(String pointer) {
    if (!pointer.isEmpty() && !pointer.startsWith("/")) {
      throw new Misfit("is not a JSON pointer", "Write it like /data/0/name.");
    }
    if (Placeholder.PATTERN.matcher(pointer).find()) {
      throw new Misfit("cannot hold a placeholder", "Put the argument in the request.");
    }
    return new Pick(
        pointer,
        Stream.of(pointer.split("/", -1))
            .skip(1)
            .map(key -> key.replace("~1", "/").replace("~0", "~"))
            .toList());
  }

  boolean isWhole() {
    return keys.isEmpty();
  }

  String last() {
    return isWhole() ? "" : keys.getLast();
  }

  /** A missing part is a failure, since null would read as "there is none". */
  @Nullable Object from(@Nullable Object reply) {
    Object value = reply;
    for (String key : keys) {
      if (value instanceof Map<?, ?> members && members.containsKey(key)) {
        value = members.get(key);
      } else if (value instanceof List<?> items
          && key.matches("\\d{1,9}")
          && Integer.parseInt(key) < items.size()) {
        value = items.get(Integer.parseInt(key));
      } else {
        throw new Failure(
            Failure.Kind.BAD_RESPONSE,
            "The reply has nothing at "
                + pointer
                + ": \""
                + key
                + "\" was looked for in "
                + describe(value),
            "If the arguments are right, tell the operator that the tool's pick does not fit the backend.");
      }
    }
    return value;
  }

  private static String describe(@Nullable Object value) {
    return switch (value) {
      case Map<?, ?> members ->
          "an object with the keys " + Text.shorten(members.keySet().toString(), 300);
      case List<?> items -> "a list of " + items.size();
      case null -> "nothing";
      default -> "a single value";
    };
  }
}

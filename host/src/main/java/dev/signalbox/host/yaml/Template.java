package dev.signalbox.host.yaml;

import dev.signalbox.host.bind.Misfit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A JSON value with placeholders, in which a caller's text can only ever be data. */
interface Template {
  /** The value for one call; null if it is an argument that the caller left out. */
  @Nullable Object fill(YamlTool.Given given);

  default boolean mayBeAbsent() {
    return false;
  }

  static Template of(@Nullable Object json, Arguments arguments) {
    return switch (json) {
      case Map<?, ?> members -> new Members(members(members, arguments));
      case List<?> items ->
          new Items(
              IntStream.range(0, items.size())
                  .mapToObj(i -> YamlFile.under("[" + i + "]", () -> of(items.get(i), arguments)))
                  .toList());
      case String text when Placeholder.PATTERN.matcher(text).matches() ->
          new Whole(Placeholder.in(text, arguments).getFirst());
      case String text when Placeholder.PATTERN.matcher(text).find() ->
          Expression.parse(text, arguments);
      case null, default -> new Constant(json);
    };
  }

  static Map<String, Template> members(Map<?, ?> json, Arguments arguments) {
    Map<String, Template> members = new LinkedHashMap<>();
    json.forEach(
        (name, value) -> {
          String key = String.valueOf(name);
          if (Placeholder.PATTERN.matcher(key).find()) {
            throw new Misfit("has a placeholder in a key", "Only values can hold one.").under(key);
          }
          members.put(key, YamlFile.under(key, () -> of(value, arguments)));
        });
    return members;
  }

  record Constant(@Nullable Object json) implements Template {
    @Override
    public @Nullable Object fill(YamlTool.Given given) {
      return json;
    }
  }

  /** An argument as it is, with its type. */
  record Whole(Placeholder placeholder) implements Template {
    @Override
    public @Nullable Object fill(YamlTool.Given given) {
      return placeholder.value(given);
    }

    @Override
    public boolean mayBeAbsent() {
      return placeholder.mayBeAbsent();
    }
  }

  record Members(Map<String, Template> members) implements Template {
    @Override
    public Map<String, @Nullable Object> fill(YamlTool.Given given) {
      Map<String, @Nullable Object> filled = new LinkedHashMap<>();
      members.forEach(
          (key, member) -> {
            Object value = member.fill(given);
            if (value != null || !member.mayBeAbsent()) {
              filled.put(key, value);
            }
          });
      return filled;
    }
  }

  record Items(List<Template> items) implements Template {
    @Override
    public Object fill(YamlTool.Given given) {
      List<@Nullable Object> filled = new ArrayList<>();
      for (Template item : items) {
        Object value = item.fill(given);
        if (value != null || !item.mayBeAbsent()) {
          filled.add(value);
        }
      }
      return filled;
    }
  }
}

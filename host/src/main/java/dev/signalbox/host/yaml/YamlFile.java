package dev.signalbox.host.yaml;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.host.bind.Binder;
import dev.signalbox.host.bind.Misfit;
import dev.signalbox.host.settings.Document;
import dev.signalbox.host.settings.TypedYaml;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One plugin's file, read and checked.
 *
 * @param place the file and line of its name
 */
public record YamlFile(String id, String version, String place, List<YamlTool> tools) {
  private record Whole(
      @Doc("the plugin's name, which is also its source type") String plugin,
      @Doc("the plugin's own version, like 1.0.0") String version,
      @Doc("a list of tools, each starting with \"- name: …\"") List<Entry> tools) {}

  private record Entry(
      @Doc("the name that callers use") String name,
      @Doc("what a model reads to decide whether to call it") String description,
      @Default("{}") Map<String, Argument> arguments,
      @Nullable String get,
      @Nullable String post,
      @Nullable Object body,
      @Nullable Boolean reading,
      @Nullable String pick,
      @Nullable String call,
      @Nullable Map<String, Object> with) {}

  /** Throws a {@link SettingsException} that names the file and the line. */
  public static YamlFile read(Path file) {
    Document document = new Document(file);
    try {
      Whole whole = new Binder(() -> "key").bind(Whole.class, document.root());
      if (whole.tools().isEmpty()) {
        throw new Misfit("is empty", "Add a tool.").under("tools");
      }
      List<?> typed =
          whole.tools().stream().anyMatch(entry -> entry.body() != null)
              ? typedTools(file)
              : List.of();
      List<YamlTool> tools = new ArrayList<>();
      for (Entry entry : whole.tools()) {
        String index = "[" + tools.size() + "]";
        Object body =
            entry.body() != null && typed.get(tools.size()) instanceof Map<?, ?> keys
                ? keys.get("body")
                : null;
        Function<List<String>, String> places =
            path ->
                document.place(Stream.concat(Stream.of("tools", index), path.stream()).toList());
        tools.add(under("tools", () -> under(index, () -> tool(entry, body, places))));
      }
      return new YamlFile(
          whole.plugin(), whole.version(), document.place(List.of("plugin")), tools);
    } catch (Misfit misfit) {
      throw document.error(misfit);
    }
  }

  /** In a JSON body, 5 and "5" differ. */
  private static List<?> typedTools(Path file) {
    Object tools = TypedYaml.read(file) instanceof Map<?, ?> keys ? keys.get("tools") : null;
    return tools instanceof List<?> list ? list : Collections.singletonList(tools);
  }

  private static YamlTool tool(
      Entry entry, @Nullable Object body, Function<List<String>, String> places) {
    if (Stream.of(entry.get(), entry.post(), entry.call()).filter(Objects::nonNull).count() != 1) {
      throw new Misfit("needs exactly one of get, post and call", "");
    }
    onlyFor("post", entry.post() != null, "body", entry.body());
    onlyFor("post", entry.post() != null, "reading", entry.reading());
    onlyFor("get or post", entry.call() == null, "pick", entry.pick());
    onlyFor("call", entry.call() != null, "with", entry.with());
    Arguments arguments = under("arguments", () -> new Arguments(entry.arguments()));
    YamlTool.Heading heading =
        new YamlTool.Heading(entry.name(), entry.description(), arguments.shape(), places);
    YamlTool tool;
    if (entry.call() != null) {
      Map<String, Template> with =
          under(
              "with",
              () -> Template.members(requireNonNullElse(entry.with(), Map.of()), arguments));
      tool = new CallTool(heading, entry.call(), with);
    } else {
      boolean get = entry.get() != null;
      String target = requireNonNull(get ? entry.get() : entry.post());
      tool =
          new HttpTool(
              heading,
              get ? "GET" : "POST",
              !get && !Boolean.TRUE.equals(entry.reading()),
              under(get ? "get" : "post", () -> Address.parse(target, arguments)),
              body == null ? null : under("body", () -> Template.of(body, arguments)),
              under("pick", () -> Pick.parse(requireNonNullElse(entry.pick(), ""))));
    }
    arguments.refuseUnused();
    return tool;
  }

  private static void onlyFor(String kind, boolean fits, String key, @Nullable Object value) {
    if (value != null && !fits) {
      throw new Misfit("is only for a " + kind + " tool", "Take it out.").under(key);
    }
  }

  static <T> T under(String key, Supplier<T> reading) {
    try {
      return reading.get();
    } catch (Misfit misfit) {
      throw misfit.under(key);
    }
  }
}

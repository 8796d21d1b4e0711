package dev.signalbox.host.yaml;

import dev.signalbox.host.bind.Shape;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A tool from a YAML file. */
public sealed interface YamlTool permits HttpTool, CallTool {
  /**
   * What both kinds have.
   *
   * @param arguments binds a call's arguments to {@link Given}
   * @param places gives the file and line of a key of the tool
   */
  record Heading(
      String name,
      String description,
      Shape.Struct arguments,
      Function<List<String>, String> places) {
    public String place(String... keys) {
      return places.apply(List.of(keys));
    }
  }

  /** The bound arguments of one call, as JSON values. An absent one has no key. */
  record Given(Map<String, Object> values) {}

  Heading heading();
}

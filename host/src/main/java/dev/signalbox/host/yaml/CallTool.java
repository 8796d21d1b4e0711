package dev.signalbox.host.yaml;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Another tool, with some of its arguments written out. */
public final class CallTool implements YamlTool {
  private final Heading heading;
  private final String target;
  private final Map<String, Template> with;

  CallTool(Heading heading, String target, Map<String, Template> with) {
    this.heading = heading;
    this.target = target;
    this.with = with;
  }

  @Override
  public Heading heading() {
    return heading;
  }

  public String target() {
    return target;
  }

  /** The target's arguments that it gives. */
  public Set<String> gives() {
    return with.keySet();
  }

  /** Whether it gives this argument whatever its own caller leaves out. */
  public boolean alwaysGives(String argument) {
    Template value = with.get(argument);
    return value != null && !value.mayBeAbsent();
  }

  /** The value of an argument that it gives as a constant. */
  public Optional<String> constant(String argument) {
    return with.get(argument) instanceof Template.Constant(String text)
        ? Optional.of(text)
        : Optional.empty();
  }

  /** The target's arguments for one call. */
  public Map<String, Object> fill(Given given) {
    Map<String, Object> filled = new LinkedHashMap<>();
    with.forEach(
        (key, template) -> {
          Object value = template.fill(given);
          if (value != null) {
            filled.put(key, value);
          }
        });
    return filled;
  }
}

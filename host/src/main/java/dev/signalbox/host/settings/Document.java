package dev.signalbox.host.settings;

import static java.util.Objects.requireNonNull;

import dev.signalbox.host.bind.Misfit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/**
 * A YAML mapping that remembers its lines. Scalars stay text until they are bound, so that a
 * password such as {@code 007} or a tenant named {@code no} keeps its spelling.
 */
public final class Document {
  private static final int DEEPEST = 32;
  private static final int MOST_VALUES = 200_000;
  private static final String QUOTES = "a value that starts with !, & or * needs quotes around it.";

  private final String origin;
  private final Path folder;
  private final Map<List<String>, Integer> lines = new HashMap<>();
  private final Map<String, @Nullable Object> root;

  /** Values that come from no file. */
  public Document(String origin, Map<String, ?> values) {
    this.origin = origin;
    this.folder = Path.of("").toAbsolutePath();
    this.root = new LinkedHashMap<>(values);
  }

  public Document(Path file) {
    this.origin = file.toString();
    this.folder = requireNonNull(file.toAbsolutePath().getParent());
    Node node = compose(TextFiles.read(file));
    if (node instanceof MappingNode mapping) {
      lines.put(List.of(), line(node.getStartMark()));
      root = mapping(mapping, List.of());
    } else if (node == null || value(node, List.of()) == null) {
      root = Map.of();
    } else {
      throw new SettingsException(
          origin
              + ":"
              + line(node.getStartMark())
              + ": the file must hold keys and values, like \"name: prod\".");
    }
  }

  public Map<String, @Nullable Object> root() {
    return root;
  }

  /** What relative paths in it are relative to. */
  Path folder() {
    return folder;
  }

  /** The file and the line of a value, or of the nearest one around it that the file has. */
  public String place(List<String> path) {
    for (int length = path.size(); length >= 0; length--) {
      Integer line = lines.get(path.subList(0, length));
      if (line != null) {
        return origin + ":" + line;
      }
    }
    return origin;
  }

  /** The error for a misfit, whose path starts at this document's root. */
  public SettingsException error(Misfit misfit) {
    return new SettingsException(
        place(misfit.path()) + ": " + misfit.what("The file") + " " + misfit.advice());
  }

  private @Nullable Node compose(String text) {
    try {
      LoadSettings settings = LoadSettings.builder().setAllowNonScalarKeys(true).build();
      return new Compose(settings).composeString(text).orElse(null);
    } catch (MarkedYamlEngineException e) {
      // The library's own message quotes the line, which may hold a secret.
      int line = line(e.getProblemMark());
      if (String.valueOf(e.getProblem()).contains("undefined alias")) {
        throw new SettingsException(
            origin + ":" + line + ": no anchor has the name of this alias; " + QUOTES);
      }
      String context =
          e.getContextMark().isPresent() && line(e.getContextMark()) != line
              ? " (" + e.getContext() + " from line " + line(e.getContextMark()) + ")"
              : "";
      boolean bare =
          text.lines().skip(Math.max(0, line - 1)).limit(1).anyMatch(found -> found.contains("${"));
      throw new SettingsException(
          origin
              + ":"
              + line
              + ": this is not valid YAML: "
              + e.getProblem()
              + context
              + "."
              + (bare ? " Inside {…} or […], put ${NAME} in quotes." : ""));
    } catch (YamlEngineException e) {
      throw new SettingsException(origin + ": this is not valid YAML: " + e.getMessage());
    }
  }

  private @Nullable Object value(Node node, List<String> path) {
    if (path.size() > DEEPEST || lines.size() > MOST_VALUES) {
      throw new SettingsException(place(path) + ": the file is too large or too deeply nested.");
    }
    // Unquoted, a password such as !abc or &abc would be read as no value at all.
    boolean tagged =
        !node.getTag().getValue().startsWith(Tag.PREFIX) && !node.getTag().equals(Tag.ENV_TAG);
    if (tagged || (node.getAnchor().isPresent() && isBlank(node))) {
      throw new SettingsException(place(path) + ": " + QUOTES);
    }
    return switch (node) {
      case MappingNode mapping -> mapping(mapping, path);
      case SequenceNode sequence -> {
        List<@Nullable Object> list = new ArrayList<>();
        for (Node item : sequence.getValue()) {
          list.add(value(item, note(path, "[" + list.size() + "]", item)));
        }
        yield list;
      }
      case ScalarNode scalar ->
          scalar.isPlain() && Set.of("", "~", "null").contains(scalar.getValue())
              ? null
              : scalar.getValue();
      default -> null;
    };
  }

  private Map<String, @Nullable Object> mapping(MappingNode mapping, List<String> path) {
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    Map<String, @Nullable Object> merged = new LinkedHashMap<>();
    for (NodeTuple tuple : mapping.getValue()) {
      if (!(tuple.getKeyNode() instanceof ScalarNode key)) {
        throw new SettingsException(
            origin
                + ":"
                + line(tuple.getKeyNode().getStartMark())
                + ": a value that starts with { needs quotes around it.");
      }
      // Such a key may be a secret, or part of one, so it is not named.
      if (mapping.getFlowStyle() == FlowStyle.FLOW && isBlank(tuple.getValueNode())) {
        throw new SettingsException(
            origin
                + ":"
                + line(key.getStartMark())
                + ": inside {…}, a key has no value. Put a space after each colon, and quotes around a value with a comma.");
      }
      List<String> inner = note(path, key.getValue(), key);
      if (map.containsKey(key.getValue())) {
        throw new SettingsException(
            place(inner) + ": the key \"" + key.getValue() + "\" is given twice. Keep one.");
      }
      Object value = value(tuple.getValueNode(), inner);
      if (key.getValue().equals("<<") && value instanceof Map<?, ?> shared) {
        shared.forEach((name, item) -> merged.put(String.valueOf(name), item));
      } else {
        map.put(key.getValue(), value);
      }
    }
    merged.keySet().removeAll(map.keySet());
    map.putAll(merged);
    return map;
  }

  private List<String> note(List<String> path, String key, Node node) {
    List<String> inner = Stream.concat(path.stream(), Stream.of(key)).toList();
    lines.put(inner, line(node.getStartMark()));
    return inner;
  }

  private static boolean isBlank(Node node) {
    return node instanceof ScalarNode scalar && scalar.isPlain() && scalar.getValue().isEmpty();
  }

  private static int line(Optional<Mark> mark) {
    return mark.map(at -> at.getLine() + 1).orElse(1);
  }
}

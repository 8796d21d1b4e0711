package dev.signalbox.host.yaml;

import dev.signalbox.api.Spelling;
import dev.signalbox.host.bind.Encoder;
import dev.signalbox.host.bind.Field;
import dev.signalbox.host.bind.Misfit;
import dev.signalbox.host.bind.Shape;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** One tool's arguments, and which of them its placeholders have used. */
final class Arguments {
  private final Map<String, Field> fields = new LinkedHashMap<>();
  private final Set<String> used = new HashSet<>();

  Arguments(Map<String, Argument> declared) {
    declared.forEach(
        (name, argument) ->
            fields.put(name, YamlFile.under(name, () -> argument.field(checked(name)))));
  }

  Shape.Struct shape() {
    List<Field> all = List.copyOf(fields.values());
    return new Shape.Struct(
        () -> all,
        values -> {
          Map<String, Object> given = new HashMap<>();
          for (int i = 0; i < values.length; i++) {
            Object json = new Encoder(UnaryOperator.identity()).encode(values[i]);
            if (json != null) {
              given.put(all.get(i).key(), json);
            } else if (values[i] != null) {
              throw new Misfit("is too large a number", "Give a smaller one.")
                  .under(all.get(i).key());
            }
          }
          return new YamlTool.Given(given);
        });
  }

  Field use(String name) {
    Field field = fields.get(name);
    if (field == null) {
      throw new Misfit(
          "has {{" + name + "}}, which is not among the tool's arguments",
          Spelling.didYouMean(name, fields.keySet()) + "Declare it under arguments.");
    }
    used.add(name);
    return field;
  }

  /** A caller's value for such an argument would be silently ignored. */
  void refuseUnused() {
    for (String name : fields.keySet()) {
      if (!used.contains(name)) {
        throw new Misfit(
                "is never used", "Write {{" + name + "}} where its value belongs, or take it out.")
            .under(name)
            .under("arguments");
      }
    }
  }

  private static String checked(String name) {
    if (name.equals("source")) {
      throw new Misfit(
          "is an argument that the host adds", "Take it out, or give it another name.");
    }
    if (!name.matches("[A-Za-z]\\w{0,39}")) {
      throw new Misfit(
          "is not a usable name", "Use up to 40 letters, digits and underscores, a letter first.");
    }
    return name;
  }
}

package dev.signalbox.testkit;

import dev.signalbox.api.SignalPlugin;
import dev.signalbox.host.bind.Encoder;
import dev.signalbox.host.bind.Field;
import dev.signalbox.host.bind.Shape;
import dev.signalbox.host.bind.Shapes;
import dev.signalbox.host.plugins.Declarations;
import dev.signalbox.host.plugins.Plugin;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import tools.jackson.databind.json.JsonMapper;

/** What a plugin declares, as the host sees it. */
final class Declared {
  private Declared() {}

  static String listing(SignalPlugin plugin) {
    try (TestHost host = TestHost.with(plugin).start()) {
      return JsonMapper.shared()
          .writerWithDefaultPrettyPrinter()
          .writeValueAsString(new Encoder(UnaryOperator.identity()).encode(loaded(host).listing()));
    }
  }

  static List<String> undescribed(SignalPlugin plugin) {
    try (TestHost host = TestHost.with(plugin).start()) {
      Declarations declared = loaded(host).declarations();
      List<String> found = new ArrayList<>();
      declared.tools().forEach((name, tool) -> search(name, Shapes.of(tool.arguments()), found));
      declared
          .prompts()
          .forEach((name, prompt) -> search(name, Shapes.of(prompt.arguments()), found));
      declared
          .commands()
          .forEach((name, command) -> search(name, Shapes.of(command.arguments()), found));
      declared
          .sourceTypes()
          .forEach((name, type) -> search(name, Shapes.of(type.settings()), found));
      declared.sections().forEach(type -> search("settings", Shapes.of(type), found));
      return found;
    }
  }

  private static void search(String path, Shape shape, List<String> found) {
    if (shape instanceof Shape.ListOf list) {
      search(path, list.element(), found);
    } else if (shape instanceof Shape.Struct struct) {
      for (Field field : struct.fields()) {
        // A record is described by its components.
        if (field.doc() == null && !(field.shape() instanceof Shape.Struct)) {
          found.add(path + "." + field.key());
        }
        search(path + "." + field.key(), field.shape(), found);
      }
    }
  }

  private static Plugin loaded(TestHost host) {
    return host.host().shelf().plugins().get(0);
  }
}

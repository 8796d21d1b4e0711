package dev.signalbox.host.plugins;

import dev.signalbox.api.Coverage;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Sparse;
import dev.signalbox.api.Text;
import dev.signalbox.api.Tool;
import dev.signalbox.host.bind.Field;
import dev.signalbox.host.bind.Schemas;
import dev.signalbox.host.bind.Shape;
import dev.signalbox.host.bind.Shapes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Derives a tool's schemas, with the keys that the host adds, and refuses what clients would not
 * take.
 */
final class Signatures {
  private static final Pattern TOOL_NAME = Pattern.compile("[a-z][a-z0-9_]{0,39}");
  private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_-]{0,39}");

  record Choice(@Doc("Source name; needed only if several fit") @Nullable String source) {}

  record Envelope(
      @Sparse List<String> notes,
      @Sparse List<Coverage.Gap> incomplete,
      @Sparse boolean sourcesFrozen) {}

  private Signatures() {}

  static String name(String kind, String name) {
    Pattern form = kind.equals("tool") ? TOOL_NAME : NAME;
    if (!form.matcher(name).matches()) {
      throw new LoadException("the " + kind + " name \"" + name + "\" does not match " + form);
    }
    return name;
  }

  static Listing.ToolEntry of(Tool tool) {
    return of(tool, Shapes.struct(tool.arguments()));
  }

  static Listing.ToolEntry of(Tool tool, Shape.Struct own) {
    try {
      if (tool.description().isBlank()) {
        throw new IllegalArgumentException("it has no description");
      }
      if (!tool.result().equals(Text.class) && !tool.result().isRecord()) {
        throw new IllegalArgumentException("its result is neither a record nor Text");
      }
      List<Field> arguments = new ArrayList<>(own.fields());
      if (tool.source().isPresent()) {
        arguments.addAll(fields(Choice.class));
      }
      return new Listing.ToolEntry(
          tool.name(),
          tool.description().strip(),
          tool.isActing(),
          Schemas.input(arguments),
          tool.result().isRecord() ? Schemas.output(fields(tool.result(), Envelope.class)) : null);
    } catch (IllegalArgumentException e) {
      throw new LoadException("the tool " + tool.name() + " is refused: " + e.getMessage());
    }
  }

  private static List<Field> fields(Class<?>... records) {
    return Arrays.stream(records)
        .flatMap(record -> Shapes.struct(record).fields().stream())
        .toList();
  }
}

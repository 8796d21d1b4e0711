package dev.signalbox.host.yaml;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.signalbox.host.bind.Field;
import dev.signalbox.host.bind.Misfit;
import dev.signalbox.host.bind.Shape;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where an argument's value goes.
 *
 * @param regex whether the value is quoted for a regular expression
 */
record Placeholder(Field argument, boolean regex) {
  /** Other double braces, such as a Go template's around {@code .name}, are plain text. */
  static final Pattern PATTERN = Pattern.compile("\\{\\{ *([A-Za-z][\\w-]*) *(?:\\| *(\\w*) *)?}}");

  private static final Pattern SPECIAL = Pattern.compile("[\\\\.+*?()|\\[\\]{}^$]");

  static Placeholder of(MatchResult match, Arguments arguments) {
    String filter = match.group(2);
    if (filter != null && !filter.equals("regex")) {
      throw new Misfit(
          "has " + match.group() + ", with an unknown filter", "The one filter is regex.");
    }
    return new Placeholder(arguments.use(match.group(1)), filter != null);
  }

  /** The placeholders of a text, in order. */
  static List<Placeholder> in(String text, Arguments arguments) {
    return PATTERN.matcher(text).results().map(match -> of(match, arguments)).toList();
  }

  /** The text around the placeholders: one piece more than there are of them. */
  static List<String> around(String text) {
    return List.of(PATTERN.split(text, -1));
  }

  boolean mayBeAbsent() {
    return argument.nullable() && argument.fallback() == null;
  }

  boolean isList() {
    return !regex && argument.shape() instanceof Shape.ListOf;
  }

  /** Whether a caller chooses its characters, as opposed to a number or one of the file's words. */
  boolean isFreeText() {
    return regex || argument.shape() == Shape.Scalar.STRING;
  }

  /** Refuses an argument that does not always make one piece of text. */
  Placeholder single() {
    if (mayBeAbsent()) {
      throw new Misfit(
          "needs a value for " + this + ", which is optional", "Give the argument a default.");
    }
    if (isList()) {
      throw new Misfit(
          "has the array " + this + " inside other text",
          "Make it the whole value, or add |regex to match any of its items.");
    }
    return this;
  }

  /** The JSON value; null if the caller gave none. */
  @Nullable Object value(YamlTool.Given given) {
    Object value = given.values().get(argument.key());
    if (value == null || !regex) {
      return value;
    }
    return value instanceof List<?> items
        ? items.stream().map(Placeholder::literal).collect(joining("|", "(?:", ")"))
        : literal(value);
  }

  String text(YamlTool.Given given) {
    return text(requireNonNull(value(given)));
  }

  static String text(Object value) {
    return value instanceof Double number
        ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
        : value.toString();
  }

  private static String literal(Object value) {
    return SPECIAL.matcher(text(value)).replaceAll("\\\\$0");
  }

  @Override
  public String toString() {
    return "{{" + argument.key() + (regex ? "|regex}}" : "}}");
  }
}

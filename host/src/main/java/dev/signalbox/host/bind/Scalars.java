package dev.signalbox.host.bind;

import dev.signalbox.api.Durations;
import dev.signalbox.api.Text;
import java.math.BigDecimal;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads single values from their text, so that {@code "50"} and {@code 50} are alike. */
final class Scalars {
  private static final int LONGEST_NUMBER = 60;

  private Scalars() {}

  static String text(Object json) {
    return switch (json) {
      case Map<?, ?> _ -> throw new Misfit("is an object", "Give a single value.");
      case List<?> _ -> throw new Misfit("is a list", "Give a single value.");
      case Double number
          when Double.isFinite(number) && Math.abs(number) < 1e21 && Math.abs(number) >= 1 ->
          BigDecimal.valueOf(number).toPlainString();
      default -> json.toString();
    };
  }

  static Object read(Shape.Scalar scalar, String text, Dialect dialect) {
    try {
      return switch (scalar) {
        case INT -> decimal(text).intValueExact();
        case LONG -> decimal(text).longValueExact();
        case DOUBLE -> decimal(text).doubleValue();
        case BOOLEAN -> flag(text);
        case TIME -> dialect.time(text);
        case DURATION -> Durations.parse(text);
        case PATH -> dialect.path(text);
        case STRING, SECRET, ANY -> text;
      };
    } catch (NumberFormatException e) {
      throw new Misfit(quote(text) + " is not a number", "Write digits alone.");
    } catch (ArithmeticException e) {
      throw new Misfit(
          quote(text) + " is not a whole number of a usable size", "Give a smaller whole number.");
    } catch (InvalidPathException e) {
      throw new Misfit(quote(text) + " is not a path", "Check its characters.");
    }
  }

  static Object choose(Shape.Choice choice, String text) {
    Object constant = choice.constants().get(text.strip().toLowerCase(Locale.ROOT));
    if (constant == null) {
      throw new Misfit(
          quote(text) + " is not one of its values",
          "Use one of: " + String.join(", ", choice.constants().keySet()) + ".");
    }
    return constant;
  }

  static String quote(String text) {
    return '"' + Text.shorten(Text.oneLine(text), 60) + '"';
  }

  private static BigDecimal decimal(String text) {
    if (text.length() > LONGEST_NUMBER) {
      throw new NumberFormatException();
    }
    return new BigDecimal(text.strip());
  }

  private static boolean flag(String text) {
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default -> throw new Misfit(quote(text) + " is not true or false", "Write one of the two.");
    };
  }
}

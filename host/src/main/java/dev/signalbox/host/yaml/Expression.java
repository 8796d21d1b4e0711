package dev.signalbox.host.yaml;

import dev.signalbox.host.bind.Misfit;
import dev.signalbox.host.json.JsonText;
import java.util.ArrayList;
import java.util.List;

/**
 * Text in some query language, with placeholders. Free text may stand only inside double quotes,
 * whose escapes PromQL, LogQL, TraceQL, Lucene and JSON share.
 *
 * @param pieces the text around the slots
 */
record Expression(List<String> pieces, List<Slot> slots) implements Template {
  record Slot(Placeholder placeholder, boolean quoted) {}

  private static final char NONE = 0;

  static Expression parse(String text, Arguments arguments) {
    List<String> pieces = Placeholder.around(text);
    List<Slot> slots = new ArrayList<>();
    char quote = NONE;
    for (Placeholder placeholder : Placeholder.in(text, arguments)) {
      quote = after(pieces.get(slots.size()), quote);
      if (placeholder.single().isFreeText() && quote != '"') {
        throw new Misfit(
            "has "
                + placeholder
                + " outside double quotes, where a caller's text could change the query",
            "Write \""
                + placeholder
                + "\", make it the whole value, or give the argument an enum or another type.");
      }
      slots.add(new Slot(placeholder, quote == '"'));
    }
    if (after(pieces.getLast(), quote) == '"') {
      throw unclosed();
    }
    return new Expression(pieces, slots);
  }

  /** The quote that is open after this text. Inside single quotes or backticks, " opens nothing. */
  private static char after(String piece, char open) {
    char quote = open;
    boolean escaped = false;
    for (int i = 0; i < piece.length(); i++) {
      char next = piece.charAt(i);
      if (escaped) {
        escaped = false;
      } else if (next == '\\' && quote != '`') {
        escaped = true;
      } else if (next == '\n' && quote == '"') {
        throw unclosed();
      } else if (next == quote) {
        quote = NONE;
      } else if (quote == NONE && "\"'`".indexOf(next) >= 0) {
        quote = next;
      }
    }
    if (escaped) {
      throw new Misfit(
          "has a backslash before a placeholder or at its end", "Double it, or take it out.");
    }
    return quote;
  }

  private static Misfit unclosed() {
    return new Misfit("has a double quote that does not close on its line", "Close it.");
  }

  @Override
  public String fill(YamlTool.Given given) {
    StringBuilder text = new StringBuilder(pieces.getFirst());
    for (int i = 0; i < slots.size(); i++) {
      String value = slots.get(i).placeholder().text(given);
      text.append(slots.get(i).quoted() ? escaped(value) : value).append(pieces.get(i + 1));
    }
    return text.toString();
  }

  private static String escaped(String value) {
    String json = JsonText.string(value);
    return json.substring(1, json.length() - 1);
  }
}

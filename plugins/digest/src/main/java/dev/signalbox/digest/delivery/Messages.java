package dev.signalbox.digest.delivery;

import dev.signalbox.api.Text;
import dev.signalbox.digest.report.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A report in each chat service's form, in which none of its text can be a mention or markup. */
final class Messages {
  private static final int TELEGRAM_TEXT = 4096;
  private static final int SLACK_SECTION = 3000;
  private static final int SLACK_SECTIONS = 4;
  private static final int FOOTER = 100;

  private Messages() {}

  /**
   * Telegram finds mentions and commands even in plain text, but not inside a {@code pre} entity.
   */
  static Map<String, Object> telegram(Report report, String chat) {
    String text = parts(report, UnaryOperator.identity(), TELEGRAM_TEXT, 1).getFirst();
    return Map.of(
        "chat_id",
        chat,
        "text",
        text,
        "entities",
        List.of(Map.of("type", "pre", "offset", 0, "length", text.length())),
        "link_preview_options",
        Map.of("is_disabled", true));
  }

  static Map<String, Object> slack(Report report) {
    List<String> parts = parts(report, Messages::escape, SLACK_SECTION, SLACK_SECTIONS);
    return Map.of(
        "text",
        parts.getFirst().lines().findFirst().orElse(""),
        "mrkdwn",
        false,
        "unfurl_links",
        false,
        "unfurl_media",
        false,
        "blocks",
        parts.stream()
            .map(
                part ->
                    Map.of(
                        "type",
                        "section",
                        "text",
                        Map.of("type", "plain_text", "text", part, "emoji", false)))
            .toList());
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }

  /**
   * Whole lines in at most {@code most} parts. The last ends with the report's id and what was left
   * out.
   */
  private static List<String> parts(
      Report report, UnaryOperator<String> escape, int size, int most) {
    // Escaping makes a line at most five times as long.
    List<String> lines =
        report
            .body()
            .lines()
            .map(
                line ->
                    escape.apply(line).length() < size - FOOTER
                        ? line
                        : Text.shorten(line, (size - FOOTER) / 5 - 1))
            .map(escape)
            .toList();
    List<String> parts = new ArrayList<>();
    StringBuilder part = new StringBuilder();
    int shown = 0;
    for (; shown < lines.size(); shown++) {
      if (part.length() + lines.get(shown).length() >= size - FOOTER) {
        if (parts.size() + 1 == most) {
          break;
        }
        parts.add(part.toString());
        part.setLength(0);
      }
      part.append(lines.get(shown)).append('\n');
    }
    parts.add(
        part
            + "Report "
            + report.id()
            + (shown < lines.size()
                ? "; list_reports has its other " + (lines.size() - shown) + " lines"
                : ""));
    return parts.stream().filter(text -> !text.isBlank()).toList();
  }
}

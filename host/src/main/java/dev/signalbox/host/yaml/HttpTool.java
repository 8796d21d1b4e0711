package dev.signalbox.host.yaml;

import dev.signalbox.api.Answer;
import dev.signalbox.api.Cleaner;
import dev.signalbox.api.Http;
import dev.signalbox.api.Reply;
import dev.signalbox.api.Request;
import dev.signalbox.api.Source;
import dev.signalbox.api.Sparse;
import dev.signalbox.api.Tool;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One request to a source of the plugin's own type. */
public final class HttpTool implements YamlTool {
  private static final int MOST_ROWS = 1000;

  /** The source of every YAML plugin. Only the name of its type tells whose it is. */
  public record Backend(Http http, Cleaner cleaner) implements Source {}

  record Picked(@Nullable Object result, @Sparse int resultOmitted) {}

  private final Heading heading;
  private final String method;
  private final Address address;
  private final @Nullable Template body;
  private final Pick pick;
  private final Tool tool;

  HttpTool(
      Heading heading,
      String method,
      boolean acting,
      Address address,
      @Nullable Template body,
      Pick pick) {
    this.heading = heading;
    this.method = method;
    this.address = address;
    this.body = body;
    this.pick = pick;
    tool =
        (acting
                ? Tool.acting(heading.name(), heading.description())
                : Tool.reading(heading.name(), heading.description()))
            .on(Backend.class, Given.class, Picked.class, this::answer);
  }

  @Override
  public Heading heading() {
    return heading;
  }

  public Tool tool() {
    return tool;
  }

  private Answer<Picked> answer(Backend backend, Given given) {
    Request request = address.request(backend.http(), method, given);
    Object json = body == null ? null : body.fill(given);
    Object value = pick.from(content((json == null ? request : request.json(json)).send()));
    if (value instanceof List<?> rows && rows.size() > MOST_ROWS) {
      return Answer.of(
              new Picked(
                  clean(backend.cleaner(), "", rows.subList(0, MOST_ROWS)),
                  rows.size() - MOST_ROWS))
          .note(
              "Only the first "
                  + MOST_ROWS
                  + " of "
                  + rows.size()
                  + " entries are kept. Ask for less to see the others.");
    }
    return Answer.of(new Picked(clean(backend.cleaner(), pick.last(), value), 0));
  }

  /** JSON, unless the reply is empty or says that it is plain text. */
  private @Nullable Object content(Reply reply) {
    if (reply.text().isBlank()) {
      return null;
    }
    boolean plain = reply.header("Content-Type").orElse("").startsWith("text/plain");
    return plain && pick.isWhole() ? reply.text() : reply.as(Object.class);
  }

  private static @Nullable Object clean(Cleaner cleaner, String key, @Nullable Object json) {
    return switch (json) {
      case String text -> cleaner.clean(key, text);
      case List<?> items -> items.stream().map(item -> clean(cleaner, key, item)).toList();
      case Map<?, ?> members -> {
        Map<String, @Nullable Object> cleaned = new LinkedHashMap<>();
        members.forEach(
            (name, item) ->
                cleaned.put(String.valueOf(name), clean(cleaner, String.valueOf(name), item)));
        yield cleaned;
      }
      case null, default -> json;
    };
  }
}

package dev.signalbox.host.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.signalbox.api.Http;
import dev.signalbox.api.Request;
import dev.signalbox.host.bind.Misfit;
import java.net.URLDecoder;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A path under a source's URL, and its URL parameters. {@link Http} encodes every value.
 *
 * @param path with a {@code {}} for each of the segments
 */
record Address(String path, List<Placeholder> segments, List<Parameter> parameters) {
  private static final Pattern PATH =
      Pattern.compile("(?:[\\w/.~!$&'()*+,;=:@-]|%\\p{XDigit}{2})*+");

  /** A parameter is left out when an argument in it is, and repeated for each item of an array. */
  record Parameter(String name, List<String> pieces, List<Placeholder> slots) {
    List<String> values(YamlTool.Given given) {
      StringBuilder text = new StringBuilder(pieces.getFirst());
      for (int i = 0; i < slots.size(); i++) {
        Object value = slots.get(i).value(given);
        if (value == null) {
          return List.of();
        }
        if (value instanceof List<?> items) {
          return items.stream().map(Placeholder::text).toList();
        }
        text.append(Placeholder.text(value)).append(pieces.get(i + 1));
      }
      return List.of(text.toString());
    }
  }

  static Address parse(String text, Arguments arguments) {
    String[] halves = text.strip().split("\\?", 2);
    List<String> pieces = Placeholder.around(halves[0]);
    if (!halves[0].startsWith("/")) {
      throw new Misfit("does not start with /", "Give a path; the source's url is put before it.");
    }
    if (!pieces.stream().allMatch(piece -> PATH.matcher(piece).matches())) {
      throw new Misfit(
          "has a character that a path cannot hold",
          "Percent-encode it, and write an argument as {{name}}.");
    }
    if (halves[0].matches("(?i).*/(\\.|%2e){1,2}(/.*)?")) {
      throw new Misfit("has . or .. as a segment", "A path stays under the source's url.");
    }
    return new Address(
        String.join("{}", pieces),
        Placeholder.in(halves[0], arguments).stream().map(Placeholder::single).toList(),
        Stream.of(halves.length == 1 ? new String[0] : halves[1].split("&"))
            .filter(pair -> !pair.isEmpty())
            .map(pair -> parameter(pair, arguments))
            .toList());
  }

  private static Parameter parameter(String pair, Arguments arguments) {
    String[] sides = pair.split("=", 2);
    if (Placeholder.PATTERN.matcher(sides[0]).find()) {
      throw new Misfit("has a placeholder in a parameter's name", "Write it like ?name={{name}}.");
    }
    String value = sides.length == 1 ? "" : sides[1];
    List<Placeholder> slots = Placeholder.in(value, arguments);
    if (!Placeholder.PATTERN.matcher(value).matches()) {
      slots.stream().filter(Placeholder::isList).forEach(Placeholder::single);
    }
    return new Parameter(
        decoded(sides[0]),
        Placeholder.around(value).stream().map(Address::decoded).toList(),
        slots);
  }

  private static String decoded(String text) {
    try {
      return URLDecoder.decode(text, UTF_8);
    } catch (IllegalArgumentException e) {
      throw new Misfit("has a % that starts no escape", "Write it as %25.");
    }
  }

  Request request(Http http, String method, YamlTool.Given given) {
    Request request =
        http.request(
            method,
            path,
            segments.stream().map(segment -> segment.text(given)).toArray(String[]::new));
    for (Parameter parameter : parameters) {
      parameter.values(given).forEach(value -> request.query(parameter.name(), value));
    }
    return request;
  }
}

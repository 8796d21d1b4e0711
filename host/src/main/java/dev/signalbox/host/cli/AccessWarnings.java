package dev.signalbox.host.cli;

import static java.util.Objects.requireNonNullElse;

import dev.signalbox.api.Spelling;
import dev.signalbox.host.call.Deployment;
import dev.signalbox.host.gate.Caller;
import dev.signalbox.host.settings.ApiSettings;
import dev.signalbox.host.settings.Globs;
import dev.signalbox.host.source.Configured;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is valid in the {@code api} section, but probably not what the operator meant. */
final class AccessWarnings {
  private AccessWarnings() {}

  static List<String> all(Deployment deployment) {
    ApiSettings api = deployment.settings().api();
    List<String> warnings = new ArrayList<>();
    if (api.everyToken().isEmpty()) {
      warnings.add(
          "api.token is not set, so /mcp refuses every request"
              + (api.anonymous().isEmpty() ? "" : " from outside api.anonymous")
              + ". Set it, or SIGNALBOX_TOKEN.");
    }
    warnings.addAll(unmatched(deployment));
    return warnings;
  }

  /** The entries of tokens' lists that match no source or tool, or none that the token can use. */
  static List<String> unmatched(Deployment deployment) {
    List<String> warnings = new ArrayList<>();
    List<String> sources = deployment.sources().all().stream().map(Configured::name).toList();
    List<String> tools = tools(deployment, Caller.OPERATOR);
    for (ApiSettings.Token token : deployment.settings().api().tokens()) {
      warnings.addAll(unmatched(token, "source", token.sources(), sources));
      warnings.addAll(unmatched(token, "tool", token.tools(), tools));
      List<String> usable = tools(deployment, Caller.holding(token));
      requireNonNullElse(token.tools(), List.<String>of()).stream()
          .filter(glob -> matches(glob, tools) && !matches(glob, usable))
          .map(
              glob ->
                  "The token \"%s\" lists \"%s\", but cannot use it: an acting tool needs scope: write, and one that calls another needs that tool and its source too."
                      .formatted(token.name(), glob))
          .forEach(warnings::add);
    }
    return warnings;
  }

  private static List<String> tools(Deployment deployment, Caller caller) {
    return deployment.catalog().tools(caller).stream().map(entry -> entry.listed().name()).toList();
  }

  private static boolean matches(String glob, List<String> names) {
    return names.stream().anyMatch(name -> Globs.match(List.of(glob), name));
  }

  private static List<String> unmatched(
      ApiSettings.Token token, String kind, @Nullable List<String> globs, List<String> names) {
    return requireNonNullElse(globs, List.<String>of()).stream()
        .filter(glob -> !matches(glob, names))
        .map(
            glob ->
                "The token \"%s\" lists \"%s\", which is no %s. %s"
                    .formatted(token.name(), glob, kind, Spelling.didYouMean(glob, names))
                    .strip())
        .toList();
  }
}

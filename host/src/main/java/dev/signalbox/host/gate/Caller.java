package dev.signalbox.host.gate;

import dev.signalbox.host.settings.ApiSettings;
import dev.signalbox.host.settings.Globs;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A caller's rights.
 *
 * @param sources the sources that it may use, as globs; null for all
 * @param tools likewise
 */
public record Caller(
    String name, boolean mayAct, @Nullable List<String> sources, @Nullable List<String> tools) {
  /** The command line, and the host's own background work. */
  public static final Caller OPERATOR = new Caller("operator", true, null, null);

  public static final Caller STDIO = new Caller("stdio", false, null, null);

  /** Whoever fetches an open route. */
  public static final Caller NOBODY = new Caller("nobody", false, List.of(), List.of());

  public static Caller holding(ApiSettings.Token token) {
    return new Caller(
        token.name(), token.scope() == ApiSettings.Scope.WRITE, token.sources(), token.tools());
  }

  /** Whether it has neither a list of sources nor one of tools. */
  public boolean seesAll() {
    return sources == null && tools == null;
  }

  public boolean mayUse(String source) {
    return sources == null || Globs.match(sources, source);
  }

  public boolean mayCall(String tool, boolean acting) {
    return (mayAct || !acting) && (tools == null || Globs.match(tools, tool));
  }
}

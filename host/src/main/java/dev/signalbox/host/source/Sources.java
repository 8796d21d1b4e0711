package dev.signalbox.host.source;

import static java.util.stream.Collectors.joining;

import dev.signalbox.api.Failure;
import dev.signalbox.api.Spelling;
import dev.signalbox.api.Text;
import dev.signalbox.host.gate.Caller;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A set of sources, and the rules for choosing among them.
 *
 * @param defaults the names of those that are their type's default
 */
public record Sources(List<Configured> all, Set<String> defaults) {
  public static final Sources NONE = new Sources(List.of(), Set.of());

  /** Whether one has a certificate or key that has since been renewed. */
  public boolean areStale() {
    return all.stream().anyMatch(Configured::isStale);
  }

  /** The sources that a caller may use. Refusals made from them name no others. */
  public Sources visibleTo(Caller caller) {
    return caller.sources() == null
        ? this
        : new Sources(
            all.stream().filter(source -> caller.mayUse(source.name())).toList(), defaults);
  }

  public List<Configured> fitting(Kind kind) {
    List<Configured> fitting = new ArrayList<>();
    for (Configured source : all) {
      if (source.fits(kind)) {
        fitting.add(source);
      }
    }
    return fitting;
  }

  /**
   * The named source, or all that fit; never none.
   *
   * @param standIn a sentence on what to use when no source fits
   */
  public List<Configured> choose(Kind kind, @Nullable String name, Supplier<String> standIn) {
    if (all.isEmpty()) {
      throw new Failure(
          Failure.Kind.NOT_CONFIGURED,
          "No source is configured, so nothing was looked at",
          "A caller cannot add one: tell the operator, who can list it under sources: in the settings file, or set <TYPE>_URL.");
    }
    List<Configured> fitting = fitting(kind);
    if (name == null || name.isBlank()) {
      if (fitting.isEmpty()) {
        throw lacking(kind, standIn);
      }
      return fitting;
    }
    Configured named =
        all.stream()
            .filter(source -> source.name().equals(name))
            .findFirst()
            .orElseThrow(() -> unknown(name));
    if (named.fits(kind) || named.plugin() == null) {
      return List.of(named);
    }
    if (fitting.isEmpty()) {
      throw lacking(kind, standIn);
    }
    throw Failure.invalidArgument(
        "Source \""
            + name
            + "\" is of type "
            + named.settings().type()
            + ", the wrong kind for this tool",
        "Name one of: " + names(fitting) + ".");
  }

  public Configured chooseOne(Kind kind, @Nullable String name, Supplier<String> standIn) {
    List<Configured> fitting = choose(kind, name, standIn);
    List<Configured> chosen =
        fitting.size() == 1
            ? fitting
            : fitting.stream().filter(source -> defaults.contains(source.name())).toList();
    if (chosen.size() != 1) {
      throw Failure.invalidArgument(
          "Several sources fit this tool, and none was named",
          "Pass source, one of: " + names(fitting) + ".");
    }
    return chosen.getFirst();
  }

  private Failure lacking(Kind kind, Supplier<String> standIn) {
    return new Failure(
        Failure.Kind.NOT_CONFIGURED,
        "No source has what this tool needs (" + kind + "); the sources are: " + names(all),
        standIn.get());
  }

  private Failure unknown(String name) {
    return Failure.invalidArgument(
        "There is no source named \""
            + Text.shorten(Text.oneLine(name), 64)
            + "\"; the sources are: "
            + names(all),
        Spelling.didYouMean(name, all.stream().map(Configured::name).toList())
            + "A source that was just added needs a moment under serve, and a restart on stdio.");
  }

  private static String names(List<Configured> sources) {
    return sources.stream()
        .map(
            source ->
                source.name()
                    + " ("
                    + source.settings().type()
                    + (source.fault() == null ? ")" : ", failed to start)"))
        .collect(joining(", "));
  }
}

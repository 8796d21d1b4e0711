package dev.signalbox.host.settings;

import dev.signalbox.api.Default;
import dev.signalbox.api.Doc;
import dev.signalbox.api.Spelling;
import dev.signalbox.host.bind.Misfit;
import dev.signalbox.host.json.JsonText;
import dev.signalbox.host.safety.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One reading of the settings. Sections are bound by whoever uses them, so that a command needs no
 * variable that only another command reads.
 *
 * @param file null when there is no settings file
 * @param access the {@code api} section, which may be of a later reading than the rest
 */
public record Settings(
    @Nullable Path file,
    Section root,
    Limits limits,
    ToolFilter tools,
    List<Section> sources,
    Access access) {
  /** The source type, and the one source, of {@code --demo}. */
  public static final String DEMO = "sample";

  public record Own(
      @Doc("Bounds on calls, requests and replies") @Default("{}") Limits limits,
      @Doc("Which tools the catalog offers") @Default("{}") ToolFilter tools) {}

  public record Api(@Doc("The HTTP endpoint") @Default("{}") ApiSettings api) {}

  /** An {@code api} section, which is bound once, when it is first needed. */
  public static final class Access {
    private final Section root;
    private volatile @Nullable ApiSettings bound;

    private Access(Section root) {
      this.root = root;
    }

    private ApiSettings get() {
      ApiSettings known = bound;
      if (known == null) {
        known = ApiSettings.read(root);
        bound = known;
      }
      return known;
    }
  }

  public static Settings load(Options options, Environment environment, Secrets secrets) {
    return main(options, environment, secrets).withDropIns(options, environment);
  }

  /** The settings file alone, without {@code sources.d}. */
  public static Settings main(Options options, Environment environment, Secrets secrets) {
    Path file = locate(options, environment);
    // The demo reads a settings file only when it is named, and never that file's sources.
    boolean present =
        options.config() != null
            || (!options.demo()
                && (environment.get("SIGNALBOX_CONFIG") != null || Files.exists(file)));
    Document document = present ? new Document(file) : new Document("the environment", Map.of());
    Section root = new Section(document, List.of(), document.root(), environment, secrets);
    Own own = root.bind(Own.class);
    List<Section> sources = new ArrayList<>();
    if (options.demo()) {
      sources.add(
          whole(
              new Document(
                  "--demo",
                  Map.of(
                      "name",
                      DEMO,
                      "type",
                      DEMO,
                      "description",
                      "A synthetic incident in a made-up shop. No real system is read.")),
              root));
    } else {
      sources.addAll(listed(root));
    }
    return new Settings(
        present ? file : null, root, own.limits(), own.tools(), sources, new Access(root));
  }

  public Settings withDropIns(Options options, Environment environment) {
    List<Section> all = new ArrayList<>(sources);
    if (!options.demo()) {
      dropIns(locate(options, environment))
          .forEach(dropIn -> all.add(whole(new Document(dropIn), root)));
    }
    return new Settings(file, root, limits, tools, all, access);
  }

  /** These settings with another reading's {@code api} section; throws if that does not bind. */
  public Settings withApiOf(Settings other) {
    other.api();
    return new Settings(file, root, limits, tools, sources, other.access);
  }

  public boolean hasApiOf(Settings other) {
    return Objects.equals(access.root.values().get("api"), other.access.root.values().get("api"));
  }

  /** The state of the files that the settings are read from. */
  public static Map<Path, Stamp> stamps(Options options, Environment environment) {
    Path file = locate(options, environment);
    Map<Path, Stamp> stamps = new HashMap<>(Map.of(file, Stamp.of(file)));
    try {
      dropIns(file).forEach(dropIn -> stamps.put(dropIn, Stamp.of(dropIn)));
    } catch (SettingsException unreadable) {
      stamps.put(file.resolveSibling("sources.d"), Stamp.UNKNOWN);
    }
    return stamps;
  }

  /** The defaults, with no file read. */
  public static Settings none(Environment environment, Secrets secrets) {
    Section root =
        new Section(
            new Document("the environment", Map.of()), List.of(), Map.of(), environment, secrets);
    Own own = root.bind(Own.class);
    return new Settings(null, root, own.limits(), own.tools(), List.of(), new Access(root));
  }

  /** Where the settings file is, or would be. */
  public static Path locate(Options options, Environment environment) {
    String named = environment.get("SIGNALBOX_CONFIG");
    if (options.config() != null) {
      return options.config();
    }
    return named != null
        ? Path.of(named)
        : environment.folder("XDG_CONFIG_HOME", ".config").resolve("signalbox.yaml");
  }

  public ApiSettings api() {
    return access.get();
  }

  /**
   * Checks the top-level keys against the host's and the plugins'. A section that resembles no
   * valid key is taken for that of a plugin that is not installed.
   *
   * @return a warning for each such section
   */
  public List<String> unclaimed(List<String> claimed) {
    List<String> valid =
        Stream.concat(Stream.of("api", "sources", "tools", "limits"), claimed.stream()).toList();
    List<String> warnings = new ArrayList<>();
    root.values()
        .forEach(
            (key, value) -> {
              String name = String.valueOf(key);
              if (valid.contains(name)) {
                return;
              }
              boolean typo =
                  Spelling.nearest(name, valid, valid.size()).stream()
                      .anyMatch(near -> Math.abs(near.length() - name.length()) <= 2);
              if (value instanceof Map && !typo) {
                warnings.add(
                    root.document().place(List.of(name))
                        + ": no loaded plugin reads the section \""
                        + name
                        + "\", so it is skipped.");
              } else {
                throw root.error(
                    new Misfit(
                            "is not a known setting",
                            Spelling.didYouMean(name, valid)
                                + "Valid: "
                                + String.join(", ", valid)
                                + ".")
                        .under(name));
              }
            });
    return warnings;
  }

  /** The source that {@code <TYPE>_URL} adds, if it is set. */
  public Optional<Section> fromEnvironment(String type) {
    String prefix = prefix(type);
    if (root.environment().get(prefix + "URL") == null) {
      return Optional.empty();
    }
    Function<String, @Nullable String> ifSet =
        name -> root.environment().get(prefix + name) == null ? null : "${" + prefix + name + "}";
    Map<String, Object> auth =
        JsonText.object(
            "api_key",
            ifSet.apply("API_KEY"),
            "bearer",
            ifSet.apply("TOKEN"),
            "username",
            ifSet.apply("USERNAME"),
            "password",
            ifSet.apply("PASSWORD"));
    Map<String, Object> values =
        JsonText.object(
            "name",
            type,
            "type",
            type,
            "default",
            "true",
            "url",
            ifSet.apply("URL"),
            "tenant",
            ifSet.apply("TENANT"),
            "auth",
            auth);
    return Optional.of(
        whole(new Document("the " + prefix + "* environment variables", values), root));
  }

  /** A sentence on a credential that is set for this type without its URL. */
  public Optional<String> strayCredential(String type) {
    String prefix = prefix(type);
    return Stream.of("API_KEY", "TOKEN", "USERNAME", "PASSWORD")
        .filter(
            name ->
                root.environment().get(prefix + name) != null
                    && root.environment().get(prefix + "URL") == null)
        .findFirst()
        .map(name -> prefix + name + " is set, but " + prefix + "URL is not.");
  }

  public static String prefix(String type) {
    return type.toUpperCase(Locale.ROOT).replace('-', '_') + "_";
  }

  private static List<Section> listed(Section root) {
    Object value = root.values().get("sources");
    if (value == null) {
      return List.of();
    }
    Misfit misfit =
        new Misfit("is not a list of sources", "Start each source with \"- name: …\".")
            .under("sources");
    if (!(value instanceof List<?> items)) {
      throw root.error(misfit);
    }
    List<Section> sources = new ArrayList<>();
    for (Object item : items) {
      if (!(item instanceof Map<?, ?> values)) {
        throw root.error(misfit);
      }
      sources.add(
          new Section(
              root.document(),
              List.of("sources", "[" + sources.size() + "]"),
              values,
              root.environment(),
              root.secrets()));
    }
    return sources;
  }

  private static List<Path> dropIns(Path file) {
    Path folder = file.resolveSibling("sources.d");
    if (!Files.exists(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(found -> String.valueOf(found.getFileName()).matches("(?i)[^.].*\\.ya?ml"))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new SettingsException(folder + ": this folder cannot be read.");
    }
  }

  private static Section whole(Document document, Section root) {
    return new Section(document, List.of(), document.root(), root.environment(), root.secrets());
  }
}

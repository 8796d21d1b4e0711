package dev.signalbox.host.source;

import dev.signalbox.api.Failure;
import dev.signalbox.api.Probe;
import dev.signalbox.api.Reply;
import dev.signalbox.api.Source;
import dev.signalbox.host.deadline.Faults;
import dev.signalbox.host.plugins.Plugin;
import dev.signalbox.host.settings.SourceSettings;
import dev.signalbox.host.settings.Stamp;
import dev.signalbox.host.upstream.Upstream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One configured source: started, or failed with its reason.
 *
 * @param plugin the plugin of its type; null if no plugin has that type
 * @param declared the class that its type's sources have, or {@code Source} if that is not known
 * @param recipe what it was made from; empty if it failed
 */
public record Configured(
    SourceSettings settings,
    @Nullable Plugin plugin,
    Class<? extends Source> declared,
    @Nullable Upstream upstream,
    @Nullable Source source,
    @Nullable String fault,
    List<Object> recipe) {

  static Configured failed(
      SourceSettings settings,
      @Nullable Plugin plugin,
      Class<? extends Source> declared,
      String fault) {
    return new Configured(settings, plugin, declared, null, null, fault, List.of());
  }

  /** The state of the PEM files, which a source reads only as it starts. */
  static List<Stamp> pem(SourceSettings settings) {
    List<Stamp> stamps = new ArrayList<>();
    for (Path file :
        Arrays.asList(settings.tls().ca(), settings.tls().cert(), settings.tls().key())) {
      if (file != null) {
        stamps.add(Stamp.of(file));
      }
    }
    return stamps;
  }

  boolean isStale() {
    return !recipe.isEmpty() && !recipe.contains(pem(settings));
  }

  public String name() {
    return settings.name();
  }

  /** Whether it is of this kind or, having failed to start, might have been. */
  public boolean fits(Kind kind) {
    return (kind.sourceType() == null || kind.sourceType().equals(settings.type()))
        && is(kind.type());
  }

  private boolean is(Class<?> kind) {
    if (source != null) {
      return kind.isInstance(source);
    }
    if (!declared.equals(Source.class)) {
      return kind.isAssignableFrom(declared);
    }
    return kind.getPackageName().equals(Source.class.getPackageName())
        || (plugin != null && plugin.defines(kind));
  }

  public Optional<Failure> failure() {
    return Optional.ofNullable(fault)
        .map(
            reason ->
                new Failure(
                    Failure.Kind.NOT_CONFIGURED,
                    "Source \"" + name() + "\" failed to start: " + reason,
                    "Tell the operator; a caller cannot mend this."));
  }

  public Source get() {
    if (source == null) {
      throw failure().orElseThrow();
    }
    return source;
  }

  public Probe probe() {
    return get().probe().orElseGet(this::knock);
  }

  /**
   * For a type with no probe of its own: a 404 at the base URL still proves that a server is there.
   */
  private Probe knock() {
    if (upstream == null) {
      return new Probe(null, null);
    }
    Reply reply = upstream.get("").exchange();
    if (reply.status() == 401 || reply.status() == 403 || reply.status() >= 500) {
      throw upstream.refusal(reply);
    }
    return new Probe(null, reply.date().orElse(null));
  }

  public void close() {
    try {
      if (source != null) {
        source.close();
      }
    } catch (RuntimeException | LinkageError e) {
      LoggerFactory.getLogger("signalbox")
          .warn("Source {} did not close cleanly: {}", name(), Faults.describe(e));
    }
    if (upstream != null) {
      upstream.close();
    }
  }
}

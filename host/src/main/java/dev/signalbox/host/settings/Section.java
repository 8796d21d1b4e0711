package dev.signalbox.host.settings;

import dev.signalbox.api.Spelling;
import dev.signalbox.host.bind.Binder;
import dev.signalbox.host.bind.Misfit;
import dev.signalbox.host.bind.Shapes;
import dev.signalbox.host.safety.Secrets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One mapping of a document, which several records may share between them. */
public record Section(
    Document document,
    List<String> path,
    Map<?, ?> values,
    Environment environment,
    Secrets secrets) {

  /** Binds the keys that the record has, and leaves the others. */
  public <T extends Record> T bind(Class<T> type) {
    return bind(type, false);
  }

  /**
   * As {@link #bind}; with {@code late}, a secret that cannot be read fails only once it is used.
   */
  public <T extends Record> T bind(Class<T> type, boolean late) {
    Map<?, ?> own = new LinkedHashMap<>(values);
    own.keySet().retainAll(keys(type));
    try {
      return new Binder(new SettingsDialect(this, late)).bind(type, own);
    } catch (Misfit misfit) {
      throw error(misfit);
    }
  }

  /** Refuses a key that none of the records has. */
  public void allowOnly(List<Class<?>> types) {
    try {
      Binder.refuseOthers(
          values.keySet(), types.stream().flatMap(type -> keys(type).stream()).toList(), "setting");
    } catch (Misfit misfit) {
      throw error(misfit);
    }
  }

  /** Refuses a key that looks like a slip for one of these. */
  public void refuseNear(List<String> keys) {
    for (Object key : values.keySet()) {
      String guess = keys.contains(key) ? "" : Spelling.didYouMean(String.valueOf(key), keys);
      if (!guess.isEmpty()) {
        throw error(new Misfit("is not a known setting", guess).under(String.valueOf(key)));
      }
    }
  }

  public SettingsException error(Misfit misfit) {
    path.reversed().forEach(misfit::under);
    return document.error(misfit);
  }

  public String place() {
    return document.place(path);
  }

  public static List<String> keys(Class<?> type) {
    return Binder.keys(Shapes.struct(type).fields());
  }
}

package dev.signalbox.testkit;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.signalbox.api.Alerts;
import dev.signalbox.api.Found;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The tests that a source of {@link Alerts} inherits. Its backend has an active alert. */
public interface AlertsContract extends SourceContract {
  /** Whether the source keeps history; its backend then has an episode in the window. */
  default boolean keepsHistory() {
    return false;
  }

  @Test
  default void activeAlertsAreNamedAndDistinct() {
    Found<List<Alerts.Alert>> found = read(Alerts.class, Alerts::active);
    assertThat(found.coverage().gaps()).isEmpty();
    assertThat(found.value())
        .isNotEmpty()
        .extracting(Alerts.Alert::labels)
        .doesNotHaveDuplicates()
        .allSatisfy(labels -> assertThat(labels).containsKey("alertname"));
  }

  @Test
  default void historyLiesWithinTheWindowOrIsRefused() {
    Supplier<List<Alerts.Episode>> history =
        () -> read(Alerts.class, source -> source.history(window())).value();
    if (!keepsHistory()) {
      assertThatThrownBy(history::get).hasMessageStartingWith("[not_configured]");
      return;
    }
    assertThat(history.get())
        .isNotEmpty()
        .allSatisfy(
            episode -> {
              assertThat(episode.labels()).containsKey("alertname");
              assertThat(
                      List.of(
                          window().start(),
                          episode.start(),
                          requireNonNullElse(episode.end(), window().end()),
                          window().end()))
                  .isSorted();
            });
  }

  @TestFactory
  default Stream<DynamicTest> unreadAlertsAreAFailureAndNeverQuiet() {
    Stream<DynamicTest> active = failing(Alerts.class, Alerts::active);
    return keepsHistory()
        ? Stream.concat(active, failing(Alerts.class, source -> source.history(window())))
        : active;
  }
}

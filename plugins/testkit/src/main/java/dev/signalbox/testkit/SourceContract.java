package dev.signalbox.testkit;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.signalbox.api.Failure;
import dev.signalbox.api.Source;
import dev.signalbox.api.Window;
import java.time.Duration;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** What the contracts of the capabilities ask of the test class that inherits them. */
public interface SourceContract {
  /** A host with one source of the type under test, whose backend is at this URL. */
  TestHost.Builder hostAt(String url);

  /** The URL of a backend, real or a {@link FakeUpstream}, that has data in the {@link #window}. */
  String backend();

  /** Where the data lies: by default the hour before {@link TestHost#NOW}. */
  default Window window() {
    return Window.ending(TestHost.NOW, Duration.ofHours(1));
  }

  /** Backends that cannot be read, by what is wrong. A source without a backend gives none. */
  default Map<String, FakeUpstream> faultyBackends() {
    return Map.of(
        "a server error", new FakeUpstream().answer(".*", 500, "text/plain", "out of memory"),
        "refused credentials", new FakeUpstream().answer(".*", 401, "text/plain", "no"),
        "a login page",
            new FakeUpstream().answer(".*", 200, "text/html", "<html><body>Sign in</body></html>"));
  }

  /** Reads from the source on the working backend. */
  default <S extends Source, T> T read(Class<S> capability, Function<S, T> work) {
    try (TestHost host = hostAt(backend()).start()) {
      return host.use(capability, work);
    }
  }

  /** For each faulty backend, a test that the read fails, and blames no fault of the plugin. */
  default <S extends Source> Stream<DynamicTest> failing(Class<S> capability, Function<S, ?> work) {
    return faultyBackends().entrySet().stream()
        .map(
            fault ->
                DynamicTest.dynamicTest(
                    fault.getKey(),
                    () -> {
                      try (TestHost host = hostAt(fault.getValue().url()).start()) {
                        assertThatExceptionOfType(Failure.class)
                            .isThrownBy(() -> host.use(capability, work))
                            .extracting(Failure::kind)
                            .isNotIn(Failure.Kind.INTERNAL, Failure.Kind.NOT_CONFIGURED);
                      }
                    }));
  }
}

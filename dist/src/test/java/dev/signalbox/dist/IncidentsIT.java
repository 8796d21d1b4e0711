package dev.signalbox.dist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.signalbox.dist.harness.McpClient;
import dev.signalbox.dist.harness.Programs;
import dev.signalbox.dist.incidents.Story;
import dev.signalbox.dist.incidents.Trial;
import dev.signalbox.dist.incidents.Trial.Verdict;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A small part of {@code dist/bench Incidents}: four incidents of each kind. */
@Tag(Programs.EXTERNAL)
class IncidentsIT {
  @Test
  void generatedIncidentsAreFoundAndQuietHoursStayQuiet() {
    List<Story> stories = Story.series(0, 24);
    try (Trial trial = Trial.load(stories);
        McpClient client = trial.product().stdio()) {
      List<Verdict> verdicts = stories.stream().map(story -> Verdict.of(story, client)).toList();
      assertThat(verdicts).filteredOn(verdict -> !verdict.timesIt()).hasSizeLessThanOrEqualTo(2);
      assertThat(verdicts).filteredOn(verdict -> !verdict.staysQuiet()).hasSizeLessThanOrEqualTo(1);
      assertThat(verdicts).allMatch(verdict -> verdict.bytes() < 6000);
    }
  }
}

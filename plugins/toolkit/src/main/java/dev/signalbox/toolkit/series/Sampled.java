package dev.signalbox.toolkit.series;

import dev.signalbox.api.Series;
import java.util.List;

/**
 * A series as the server sent it.
 *
 * @param texts each value's own text; empty where the reader had no more use for them
 * @param histogram whether it holds native histograms, whose values here are their counts
 */
public record Sampled(Series series, List<String> texts, boolean histogram) {}

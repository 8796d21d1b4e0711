package analysisnames;

import java.util.Map;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.email.UAX29URLEmailTokenizer;
import org.elasticsearch.index.analysis.TokenFilterFactory;
import org.elasticsearch.index.analysis.TokenizerFactory;
import org.elasticsearch.indices.analysis.AnalysisModule.AnalysisProvider;
import org.elasticsearch.plugins.AnalysisPlugin;
import org.elasticsearch.plugins.Plugin;

/**
 * The index that stores API keys names three analysis components that the test zip lacks. They
 * serve searches for users by e-mail address, which no test makes, so any implementation will do.
 */
public final class AnalysisNames extends Plugin implements AnalysisPlugin {
  private record Unchanged(String name) implements TokenFilterFactory {
    @Override
    public TokenStream create(TokenStream tokens) {
      return tokens;
    }
  }

  @Override
  public Map<String, AnalysisProvider<TokenFilterFactory>> getTokenFilters() {
    AnalysisProvider<TokenFilterFactory> unchanged =
        (index, environment, name, settings) -> new Unchanged(name);
    return Map.of("pattern_capture", unchanged, "unique", unchanged);
  }

  @Override
  public Map<String, AnalysisProvider<TokenizerFactory>> getTokenizers() {
    return Map.of(
        "uax_url_email",
        (index, environment, name, settings) ->
            TokenizerFactory.newFactory(name, UAX29URLEmailTokenizer::new));
  }
}

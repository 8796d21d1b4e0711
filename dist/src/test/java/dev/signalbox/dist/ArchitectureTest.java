package dev.signalbox.dist;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
  private static final String API = "dev.signalbox.api..";
  private static final String HOST = "dev.signalbox.host..";
  private static final String TOOLKIT = "dev.signalbox.toolkit..";
  private static final String TESTKIT = "dev.signalbox.testkit..";
  private static final String DIST = "dev.signalbox.dist..";
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains("test-classes"))
          .importPackages("dev.signalbox");

  @Test
  void theApiUsesOnlyTheJdk() {
    classes()
        .that()
        .resideInAPackage(API)
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(API, "java..", "org.jspecify..")
        .check(PRODUCT);
  }

  @Test
  void theHostKnowsNoPluginAndNoPluginKnowsTheHostOrAnother() {
    slices()
        .matching("dev.signalbox.(*)..")
        .should()
        .notDependOnEachOther()
        .ignoreDependency(alwaysTrue(), resideInAnyPackage(API, TOOLKIT))
        .ignoreDependency(resideInAnyPackage(TESTKIT, DIST), resideInAnyPackage(HOST))
        .check(PRODUCT);
    noClasses()
        .that()
        .resideInAPackage(HOST)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(TOOLKIT)
        .check(PRODUCT);
  }

  @ParameterizedTest
  @CsvSource({
    "io.modelcontextprotocol..,mcp",
    "reactor..,mcp",
    "org.pf4j..,plugins",
    "org.eclipse.jetty..,transport",
    "org.apache.hc..,upstream",
    "picocli..,cli",
    "org.snakeyaml..,settings"
  })
  void eachLibraryStaysInOnePackage(String library, String owner) {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.signalbox.host." + owner)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(PRODUCT);
  }

  @Test
  void aCallGoesOneWay() {
    slices().matching("dev.signalbox.host.(*)..").should().beFreeOfCycles().check(PRODUCT);
  }
}

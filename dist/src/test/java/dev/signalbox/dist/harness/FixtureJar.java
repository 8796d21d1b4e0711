package dev.signalbox.dist.harness;

import static dev.signalbox.dist.harness.Programs.unchecked;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/**
 * A plugin jar made from source text.
 *
 * <pre>{@code
 * FixtureJar.of("hello", """
 *     registry.tool(Tool.reading("hello", "Greets.")
 *         .of(Tool.NoArguments.class, Text.class, (none, call) -> Answer.text("hi")));
 *     """).writeTo(folder);
 * }</pre>
 */
public final class FixtureJar {
  public static final String PROVIDERS = "META-INF/services/dev.signalbox.api.SignalPlugin";
  public static final String CLASS = "fixture/Fixture.class";

  private final String id;
  private final Map<String, String> manifest = new TreeMap<>();
  private final Map<String, byte[]> entries = new TreeMap<>();

  private FixtureJar(String id) {
    this.id = id;
    manifest.putAll(Map.of("Manifest-Version", "1.0", "Plugin-Id", id, "Plugin-Version", "1.0.0"));
  }

  /** A plugin with this body of {@code register(Registry registry)}. */
  public static FixtureJar of(String id, String register) {
    return of(id, register, "");
  }

  /** With further members of its class. The API and the usual JDK packages are imported. */
  public static FixtureJar of(String id, String register, String members) {
    return compiled(
        id,
        "fixture.Fixture",
        """
        package fixture;
        import dev.signalbox.api.*;
        import java.nio.file.*;
        import java.time.*;
        import java.util.*;
        import java.util.concurrent.*;
        import java.util.function.*;
        import org.jspecify.annotations.Nullable;
        public final class Fixture implements SignalPlugin {
          public void register(Registry registry) { %s }
          %s
        }"""
            .formatted(register, members));
  }

  /** A plugin from a whole source file, which sees the JDK and the API alone. */
  public static FixtureJar compiled(String id, String provider, String source) {
    return unchecked(
        () -> {
          Path folder = Programs.scratch("fixture");
          Path file =
              Files.writeString(folder.resolve(provider.replaceAll(".*\\.", "") + ".java"), source);
          Path classes = Files.createDirectory(folder.resolve("classes"));

          String api = library("signalbox-plugin-api") + File.pathSeparator + library("jspecify");
          javac("-proc:none", "-cp", api, "-d", classes.toString(), file.toString());
          FixtureJar jar = new FixtureJar(id).entry(PROVIDERS, provider.getBytes(UTF_8));
          try (Stream<Path> files = Files.walk(classes)) {
            for (Path found : files.filter(Files::isRegularFile).toList()) {
              jar.entry(classes.relativize(found).toString(), Files.readAllBytes(found));
            }
          }
          return jar;
        });
  }

  /** Benchmarks run on the product's runtime, which has no compiler, and so use the machine's. */
  private static void javac(String... arguments) {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    Child.Exit exit =
        compiler == null
            ? Child.start(
                    Stream.concat(Stream.of("javac"), Stream.of(arguments)).toArray(String[]::new))
                .exit()
            : new Child.Exit(
                compiler.run(null, errors, errors, arguments), "", errors.toString(UTF_8));
    if (exit.status() != 0) {
      throw new AssertionError(exit.err());
    }
  }

  /** The jar in the product's {@code lib} whose name starts so. */
  public static Path library(String name) {
    return unchecked(
        () -> {
          try (Stream<Path> jars = Files.list(Product.HOME.resolve("lib"))) {
            return jars.filter(jar -> jar.getFileName().toString().startsWith(name))
                .findFirst()
                .orElseThrow();
          }
        });
  }

  /** A copy under another id, which costs no compilation. */
  public FixtureJar as(String other) {
    FixtureJar copy = new FixtureJar(other);
    copy.manifest.putAll(manifest);
    copy.entries.putAll(entries);
    return copy.attribute("Plugin-Id", other);
  }

  /** Sets an attribute of the manifest; null removes it. */
  public FixtureJar attribute(String name, String value) {
    manifest.compute(name, (_, _) -> value);
    return this;
  }

  /** Sets a file; null removes it. */
  public FixtureJar entry(String name, byte[] content) {
    entries.compute(name, (_, _) -> content);
    return this;
  }

  public byte[] entry(String name) {
    return entries.get(name).clone();
  }

  /** Takes in the classes of another jar, as a fat jar does. */
  public FixtureJar bundling(Path library) {
    return unchecked(
        () -> {
          try (ZipInputStream zip = new ZipInputStream(Files.newInputStream(library))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
              if (!entry.isDirectory() && !entry.getName().startsWith("META-INF/")) {
                entries.put(entry.getName(), zip.readAllBytes());
              }
            }
          }
          return this;
        });
  }

  public byte[] bytes() {
    return unchecked(
        () -> {
          Manifest head = new Manifest();
          manifest.forEach(head.getMainAttributes()::putValue);
          ByteArrayOutputStream bytes = new ByteArrayOutputStream();
          try (JarOutputStream jar = new JarOutputStream(bytes, head)) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
              jar.putNextEntry(new ZipEntry(entry.getKey()));
              jar.write(entry.getValue());
            }
          }
          return bytes.toByteArray();
        });
  }

  /** Writes {@code ID.jar} in a folder, over any that is there, and gives the folder. */
  public Path writeTo(Path folder) {
    unchecked(() -> Files.write(Files.createDirectories(folder).resolve(id + ".jar"), bytes()));
    return folder;
  }
}

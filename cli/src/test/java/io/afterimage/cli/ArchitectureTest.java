package io.afterimage.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.afterimage.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Reads the compiled classes of the modules that the root pom lists. */
class ArchitectureTest {
  private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  private static final Pattern NOT_FOR_CALLERS =
      Pattern.compile("io\\.afterimage\\.internal\\.|org\\.jooq\\.");

  private static List<Path> modules;
  private static JavaClasses classes;

  @BeforeAll
  static void read() throws IOException {
    modules =
        Pattern.compile("<module>(.+?)</module>")
            .matcher(Files.readString(ROOT.resolve("pom.xml")))
            .results()
            .map(module -> ROOT.resolve(module.group(1)).resolve("target/classes"))
            .distinct()
            .toList();
    classes = new ClassFileImporter().importPaths(modules);
    assertThat(classes.contain(Warehouse.class)).isTrue();
  }

  @Test
  void eachModuleUsesOnlyThoseAboveIt() {
    Map<String, Integer> positions = new HashMap<>();
    classes.forEach(type -> positions.put(type.getName(), position(type)));

    assertThat(classes.stream().flatMap(type -> type.getDirectDependenciesFromSelf().stream()))
        .filteredOn(
            use ->
                positions.getOrDefault(use.getTargetClass().getName(), -1)
                    > positions.get(use.getOriginClass().getName()))
        .isEmpty();
  }

  @Test
  void theCommandLineAndTheServerUseOnlyThePublicLibrary() {
    noClasses()
        .that()
        .resideInAnyPackage("io.afterimage.cli..", "io.afterimage.server..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("io.afterimage.internal..", "org.jooq..", "java.sql..")
        .check(classes);
  }

  @Test
  void theConsoleUsesOnlyThePublicLibraryAndWritesNoUnescapedText() {
    noClasses()
        .that()
        .resideInAPackage("io.afterimage..console..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "io\\.afterimage\\.internal\\.(?!console\\.).*|(org\\.jooq|java\\.sql)\\..*")
        .check(classes);
    assertThat(
            classes.stream()
                .flatMap(type -> type.getMethodCallsFromSelf().stream())
                .map(call -> call.getTarget().getFullName()))
        .anyMatch(method -> method.startsWith("j2html.TagCreator.text("))
        .noneMatch(
            method -> method.matches("j2html\\.TagCreator\\.(rawHtml|join|script|style|file).*"));
  }

  @Test
  void theCommandLineKeepsNoStaticState() {
    fields()
        .that()
        .areStatic()
        .and()
        .areDeclaredInClassesThat()
        .resideInAPackage("io.afterimage.cli..")
        .should()
        .beFinal()
        .check(classes);
  }

  @Test
  void noPublicSignatureShowsAnInternalOrJooqType() {
    assertThat(
            classes.stream().filter(ArchitectureTest::isApi).flatMap(ArchitectureTest::signatures))
        .anyMatch(signature -> signature.contains("io.afterimage.Warehouse.open("))
        .filteredOn(signature -> NOT_FOR_CALLERS.matcher(signature).find())
        .isEmpty();
  }

  private static int position(JavaClass type) {
    Path file = Path.of(type.getSource().orElseThrow().getUri());
    return IntStream.range(0, modules.size())
        .filter(i -> file.startsWith(modules.get(i)))
        .findFirst()
        .orElseThrow();
  }

  private static boolean isApi(JavaClass type) {
    return !type.getName().startsWith("io.afterimage.internal.")
        && isVisible(type)
        && type.getEnclosingClass().map(ArchitectureTest::isApi).orElse(true);
  }

  private static boolean isVisible(HasModifiers part) {
    return part.getModifiers().contains(JavaModifier.PUBLIC)
        || part.getModifiers().contains(JavaModifier.PROTECTED);
  }

  private static Stream<String> signatures(JavaClass type) {
    Stream<String> supertypes =
        Stream.concat(type.getSuperclass().stream(), type.getInterfaces().stream())
            .map(parent -> type.getName() + " extends " + parent.getName());
    Stream<String> members =
        type.getMembers().stream()
            .filter(ArchitectureTest::isVisible)
            .map(
                member ->
                    member.getFullName()
                        + ": "
                        + member.getAllInvolvedRawTypes().stream()
                            .map(JavaClass::getName)
                            .toList());
    return Stream.concat(supertypes, members);
  }
}

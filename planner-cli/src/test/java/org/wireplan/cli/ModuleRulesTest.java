package org.wireplan.cli;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wireplan.schedule.Schedule;
import org.wireplan.words.Words;

class ModuleRulesTest {
    private static final Pattern MODULE =
            Pattern.compile("/([a-z-]+)/target/classes/|/([a-z-]+)-\\d[^/]*\\.jar!/org/wireplan/");
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("org.wireplan");

    /** Agreement between the executor and the cost model is evidence only while neither can see the other. */
    @ParameterizedTest
    @CsvSource({
        "hardware-profiles, ''",
        "protocols,         hardware-profiles",
        "cost-model,        hardware-profiles protocols",
        "executor,          hardware-profiles protocols",
        "policies,          hardware-profiles protocols cost-model",
        "validation,        hardware-profiles protocols cost-model executor policies"
    })
    void aModuleUsesOnlyThoseBeneathIt(String module, String beneath) {
        List<String> allowed = List.of((module + " " + beneath).split(" "));
        noClasses()
                .that(areIn(module))
                .should()
                .dependOnClassesThat(describe(
                        "are above it", type -> !moduleOf(type).isEmpty() && !allowed.contains(moduleOf(type))))
                .check(CLASSES);
    }

    @Test
    void theExecutorKnowsSchedulesButNoProtocol() {
        noClasses()
                .that(areIn("executor"))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.wireplan.protocol..")
                .orShould()
                .callMethod(Schedule.class, "family")
                .check(CLASSES);
    }

    @Test
    void theLibraryNeitherParsesFlagsNorPrintsNorExits() {
        noClasses()
                .that(DescribedPredicate.not(areIn("planner-cli")))
                .should(ACCESS_STANDARD_STREAMS)
                .orShould()
                .dependOnClassesThat()
                .resideInAnyPackage("picocli..", "me.tongfei..", "sun..", "jdk.internal..")
                .orShould()
                .callMethod(System.class, "exit", int.class)
                .check(CLASSES);
    }

    /** So everything that the command does, a Java caller can do. It only borrows the spelling of words. */
    @Test
    void theCommandLineUsesOnlyWhatTheLibraryExports() throws URISyntaxException {
        Set<String> open = new HashSet<>(Exports.packages());
        open.add(Words.class.getPackageName());
        noClasses()
                .that(areIn("planner-cli"))
                .should()
                .dependOnClassesThat(describe(
                        "are not exported",
                        type -> !moduleOf(type).matches("|planner-cli") && !open.contains(type.getPackageName())))
                .check(CLASSES);
    }

    /** CPUs, queues and NICs are private to the fabric's package. This keeps it from the rest, and from the time. */
    @Test
    void theInterpreterSeesOnlyAPort() {
        noClasses()
                .that()
                .resideInAPackage("org.wireplan.executor.interpreter")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("org.wireplan.executor.(fabric.(Fabric|Noise|Tracer)|clock.(?!Event$|Pool$).*)")
                .check(CLASSES);
    }

    @Test
    void packagesFormNoCycle() {
        // Tables are read with units, whose errors are those of the package above.
        slices().matching("org.wireplan.(*)..")
                .should()
                .beFreeOfCycles()
                .ignoreDependency(resideInAPackage("org.wireplan.input.table"), DescribedPredicate.alwaysTrue())
                .check(CLASSES);
        slices().matching("org.wireplan.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cost.linear cost.graph cost.latency cost.throughput cost.contention cost.ranks cost",
                "measurement diagnose calibrate tune"
            })
    void eachOfThesePackagesUsesOnlyThoseBeforeIt(String order) {
        String[] packages =
                Stream.of(order.split(" ")).map(name -> "org.wireplan." + name).toArray(String[]::new);
        for (int i = 0; i + 1 < packages.length; i++) {
            noClasses()
                    .that()
                    .resideInAPackage(packages[i])
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(Arrays.copyOfRange(packages, i + 1, packages.length))
                    .check(CLASSES);
        }
    }

    @Test
    void noFamilyOfCommandsUsesAnotherButThatRunUsesPlan() {
        slices().matching("org.wireplan.cli.(*)")
                .that(describe(
                        "are families", slice -> slice.getNamePart(1).matches("plan|compare|run|profile|advice")))
                .should()
                .notDependOnEachOther()
                .ignoreDependency(resideInAPackage("..cli.run"), resideInAPackage("..cli.plan"))
                .check(CLASSES);
    }

    @Test
    void withinValidationOnlyValidateAndStepSeeTheExecutor() {
        noClasses()
                .that(areIn("validation"))
                .and()
                .resideOutsideOfPackages("org.wireplan.validate", "org.wireplan.step")
                .should()
                .dependOnClassesThat(areIn("executor"))
                .check(CLASSES);
    }

    @Test
    void everyPackageIsNamedAfterAnIdeaAndDescribesItself() {
        assertThat(CLASSES.stream().map(JavaClass::getPackage).distinct()).allSatisfy(each -> {
            assertThat(each.getRelativeName()).isNotIn("util", "utils", "impl", "common");
            assertThat(each.isAnnotatedWith(NullMarked.class))
                    .as(each.getName())
                    .isTrue();
        });
    }

    private static DescribedPredicate<JavaClass> areIn(String module) {
        return describe("are in " + module, type -> moduleOf(type).equals(module));
    }

    private static String moduleOf(JavaClass type) {
        if (!type.getPackageName().startsWith("org.wireplan")) {
            return "";
        }
        Matcher module = MODULE.matcher(
                type.getBaseComponentType().getSource().orElseThrow().getUri().toString());
        assertThat(module.find()).as("the module of " + type).isTrue();
        return module.group(module.group(1) == null ? 2 : 1);
    }
}

package org.octgrader.examples;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String[] INFERENCE = {
        "org.octgrader.inference..", "org.octgrader.bundle..", "org.octgrader.resampling.."
    };
    private static final JavaClasses LIBRARY = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("/examples/") && !location.contains("/testing/"))
            .importPackages("org.octgrader");

    @Test
    void ioInferenceMeasureAndEvalDependOnTheCoreAndNotOnOneAnother() {
        layeredArchitecture()
                .consideringAllDependencies()
                .layer("io")
                .definedBy("org.octgrader.io..")
                .layer("eval")
                .definedBy("org.octgrader.eval..")
                .layer("measure")
                .definedBy("org.octgrader.measure..")
                .layer("inference")
                .definedBy(INFERENCE)
                .layer("models")
                .definedBy("org.octgrader.models..")
                .whereLayer("io")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("measure")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("eval")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("inference")
                .mayOnlyBeAccessedByLayers("models")
                .check(LIBRARY);
    }

    @Test
    void onlyDecodingMeasuringAndInferenceTouchNativeCodeAndNothingTheNetwork() {
        noClasses()
                .that()
                .resideOutsideOfPackages(INFERENCE)
                .and()
                .resideOutsideOfPackages("org.octgrader.io.codec..", "org.octgrader.measure..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("ai.onnxruntime..", "org.bytedeco..")
                .check(LIBRARY);
        noClasses()
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.net\\.(http\\..*|.*Socket.*|.*Connection)")
                .check(LIBRARY);
    }

    @Test
    void onnxRuntimeIsBehindOneClass() {
        noClasses()
                .that()
                .haveNameNotMatching("org\\.octgrader\\.inference\\.OnnxRuntime(\\$.*)?")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("ai.onnxruntime..")
                .check(LIBRARY);
    }

    @Test
    void noRuntimeTypeIsPublic() {
        assertThat(LIBRARY.stream()
                        .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
                        .flatMap(type -> type.getCodeUnits().stream())
                        .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                        .flatMap(member -> member.getAllInvolvedRawTypes().stream())
                        .map(JavaClass::getName))
                .contains("org.octgrader.result.Grading")
                .noneMatch(name -> name.startsWith("ai.onnxruntime") || name.startsWith("org.bytedeco"));
    }
}

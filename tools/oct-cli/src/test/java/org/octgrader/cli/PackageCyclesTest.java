package org.octgrader.cli;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.octgrader.train.Training;

/** This rule of the architecture is here because the command line sees the tools as well as the library. */
@Tag("slow")
class PackageCyclesTest {
    @Test
    void noPackagesDependOnEachOtherInACycle() {
        JavaClasses product = new ClassFileImporter()
                .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                .withImportOption(location -> !location.contains("-tests.jar"))
                .importPackages("org.octgrader");
        assertThat(product.contain(Training.class)).isTrue();
        slices().matching("org.octgrader.(**)").should().beFreeOfCycles().check(product);
    }
}

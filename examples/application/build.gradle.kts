// The same application in Gradle: gradle run --args=scan.e2e
plugins {
    application
}

repositories {
    mavenCentral()
    mavenLocal { content { includeGroup("org.octgrader") } }
}

dependencies {
    implementation("org.octgrader:oct-io:0.1.0-SNAPSHOT")
    implementation("org.octgrader:oct-models:0.1.0-SNAPSHOT")
    runtimeOnly("org.slf4j:slf4j-simple:2.0.20")
}

// Gradle ignores the Maven profiles that choose the natives, so name the platform here.
configurations.all {
    resolutionStrategy.eachDependency {
        artifactSelection {
            if (requestedSelectors.any { it.classifier == "\${natives.platform}" }) {
                withoutArtifactSelectors()
                selectArtifact("jar", null, "linux-x86_64")
            }
        }
    }
}

application {
    mainClass = "org.octgrader.examples.GradeFile"
    applicationDefaultJvmArgs = listOf("--enable-native-access=ALL-UNNAMED")
}

package org.octgrader.bundle;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.deser.std.FromStringDeserializer;
import com.fasterxml.jackson.databind.exc.InvalidNullException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.grading.Biomarker;
import org.octgrader.grading.Label;
import org.octgrader.resampling.ModelInput;

/** The content of {@code bundle.json}: a format version, a {@link Manifest} and each file's SHA-256. */
record ManifestJson(Manifest manifest, Map<String, String> digests) {
    static final String FILE = "bundle.json";
    static final int FORMAT_VERSION = 2;

    private static final String REMEDY = "Restore the bundle, or correct it as the manual's page on models says";
    private static final ObjectMapper JSON = mapper();

    static ManifestJson of(Manifest manifest, Map<String, byte[]> files) {
        Map<String, String> digests = new TreeMap<>();
        files.forEach((name, content) -> digests.put(name, BundleReader.sha256(content)));
        return new ManifestJson(manifest, digests);
    }

    static ManifestJson parse(byte[] json, String source) {
        try {
            if (!(JSON.readTree(json) instanceof ObjectNode root)
                    || !root.path("format_version").isInt()) {
                throw new MalformedInputException(source, FILE + " states no format_version", REMEDY);
            }
            int version = root.remove("format_version").intValue();
            if (version < 1 || version > FORMAT_VERSION) {
                throw new UnsupportedInputException(
                        source,
                        "is a bundle of format " + version + ", and this release reads up to format " + FORMAT_VERSION,
                        "Upgrade OctGrader");
            }
            Map<String, String> digests = new TreeMap<>();
            for (Map.Entry<String, JsonNode> file : root.path("sha256").properties()) {
                digests.put(file.getKey(), file.getValue().asText());
            }
            root.remove("sha256");
            root.withObjectProperty("self_test");
            root.withArrayProperty("calibrations");
            if (root.get("biomarkers") instanceof ObjectNode ensemble) {
                ensemble.withArrayProperty("graph_outputs");
                ensemble.path("outputs").forEach(output -> nameLabel(output, source));
            }
            return new ManifestJson(JSON.treeToValue(root, Manifest.class), digests);
        } catch (JsonMappingException e) {
            throw new MalformedInputException(source, FILE + " is wrong at " + place(e) + ": " + cause(e), REMEDY, e);
        } catch (IOException | UnsupportedOperationException e) {
            throw new MalformedInputException(source, FILE + " is not valid JSON of a bundle", REMEDY, e);
        }
    }

    /** Returns the content for another manifest, with files added or replaced. Graphs no longer named are left out. */
    ManifestJson with(Manifest other, Map<String, byte[]> changed) {
        Map<String, String> all = new TreeMap<>(digests);
        all.putAll(of(other, changed).digests);
        all.keySet()
                .removeIf(name -> manifest.graphFiles().contains(name)
                        && !other.graphFiles().contains(name));
        return new ManifestJson(other, all);
    }

    byte[] toBytes() {
        ObjectNode root = JSON.createObjectNode().put("format_version", FORMAT_VERSION);
        root.setAll(JSON.<ObjectNode>valueToTree(manifest));
        root.set("sha256", JSON.valueToTree(digests));
        try {
            return JSON.writer(new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter("  ", "\n")))
                    .writeValueAsBytes(root);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** An output may name a {@code biomarker} in place of a {@code label}, and a misspelt one is then caught. */
    private static void nameLabel(JsonNode output, String source) {
        if (output instanceof ObjectNode fields && fields.has("biomarker")) {
            JsonNode name = fields.remove("biomarker");
            if (Biomarker.ALL.stream().noneMatch(biomarker -> biomarker.name().equals(name.asText()))) {
                throw new MalformedInputException(
                        source,
                        FILE + " names the biomarker " + name + ", which is none of " + Biomarker.ALL,
                        "Correct it, or write \"label\" in place of \"biomarker\" for one of your own");
            }
            fields.set("label", name);
        }
    }

    private static String place(JsonMappingException e) {
        return e.getPath().stream()
                .map(step -> step.getFieldName() == null ? String.valueOf(step.getIndex()) : step.getFieldName())
                .collect(Collectors.joining("/", "/", ""));
    }

    private static String cause(JsonMappingException e) {
        if (e instanceof InvalidNullException) {
            return "a value is missing";
        }
        return e instanceof ValueInstantiationException && e.getCause() != null
                ? String.valueOf(e.getCause().getMessage())
                : e.getOriginalMessage();
    }

    private static ObjectMapper mapper() {
        ObjectMapper mapper = new ObjectMapper()
                .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                .setVisibility(PropertyAccessor.IS_GETTER, JsonAutoDetect.Visibility.NONE)
                .setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL)
                .setDefaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
                .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                .registerModule(new SimpleModule()
                        .addSerializer(Label.class, ToStringSerializer.instance)
                        .addDeserializer(Label.class, new LabelName())
                        .addSerializer(Make.class, ToStringSerializer.instance)
                        .addDeserializer(Make.class, new MakeName()))
                .addMixIn(Graph.class, OptionalGraphParts.class)
                .addMixIn(BiomarkerModel.class, OptionalEnsembleParts.class)
                .addMixIn(StagerModel.class, OptionalInput.class);
        for (Class<?> optional : List.of(
                StagerModel.class,
                StagerModel.Encoder.class,
                Evidence.class,
                StagerCheck.class,
                ModelInput.Resolution.class,
                Double.class)) {
            mapper.configOverride(optional).setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.SET));
        }
        return mapper;
    }

    private static final class LabelName extends FromStringDeserializer<Label> {
        private static final long serialVersionUID = 1;

        LabelName() {
            super(Label.class);
        }

        @Override
        protected Label _deserialize(String name, DeserializationContext context) {
            return Label.of(name);
        }
    }

    private static final class MakeName extends FromStringDeserializer<Make> {
        private static final long serialVersionUID = 1;

        MakeName() {
            super(Make.class);
        }

        @Override
        protected Make _deserialize(String name, DeserializationContext context) {
            return Make.parse(name);
        }
    }

    // Every value is required, except those of the types above and these.
    interface OptionalGraphParts {
        @JsonSetter(nulls = Nulls.SET)
        String int8File();
    }

    interface OptionalEnsembleParts {
        @JsonSetter(nulls = Nulls.SET)
        Graph trunk();

        @JsonSetter(nulls = Nulls.SET)
        String trainingSet();
    }

    interface OptionalInput {
        @JsonSetter(nulls = Nulls.SET)
        ModelInput input();
    }
}

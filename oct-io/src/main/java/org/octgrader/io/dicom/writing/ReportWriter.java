package org.octgrader.io.dicom.writing;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.octgrader.measurement.Measurements;
import org.octgrader.result.Grading;
import org.octgrader.result.Provenance;
import org.octgrader.scan.DicomStudy;
import org.octgrader.scan.Laterality;
import org.octgrader.scan.OctVolume;

/** Writes results as a Comprehensive SR (PS3.3 A.35.3). It claims no template, because none has these findings. */
public final class ReportWriter {
    private static final String COMPREHENSIVE_SR = "1.2.840.10008.5.1.4.1.1.88.33";
    private static final String NAME = "OctGrader";
    private static final String NOTICE =
            "For research only. OctGrader is not a medical device, and no person has checked"
                    + " this report. Do not use it for diagnosis or treatment.";
    // After the series of a scanner, in a viewer's list.
    private static final int SERIES_NUMBER_FROM = 9000;

    private ReportWriter() {}

    /** Leaves the stream open. */
    public static void write(
            OctVolume volume,
            Study study,
            @Nullable Grading grading,
            @Nullable Measurements measurements,
            OutputStream out)
            throws IOException {
        Item file = study.newSeries("SR", SERIES_NUMBER_FROM + volume.series(), "OctGrader report, for research only")
                .text(Attribute.MANUFACTURER, NAME)
                .text(Attribute.SOFTWARE_VERSIONS, Provenance.thisVersion())
                .text(Attribute.COMPLETION_FLAG, "COMPLETE")
                .text(Attribute.VERIFICATION_FLAG, "UNVERIFIED")
                .empty(
                        Attribute.REFERENCED_PERFORMED_PROCEDURE_STEP_SEQUENCE,
                        Attribute.PERFORMED_PROCEDURE_CODE_SEQUENCE)
                .sequence(
                        Attribute.CODING_SCHEME_IDENTIFICATION_SEQUENCE,
                        new Item()
                                .text(Attribute.CODING_SCHEME_DESIGNATOR, Code.OWN_SCHEME)
                                .text(Attribute.CODING_SCHEME_NAME, NAME));
        Content report = new Content(file, Code.own("report", "OctGrader report, for research only"))
                .context(Content.code(Code.OBSERVER_TYPE, Code.DEVICE))
                .context(Content.uid(Code.DEVICE_OBSERVER_UID, Uids.of(NAME + " " + Provenance.thisVersion())))
                .context(Content.text(Code.DEVICE_OBSERVER_NAME, NAME))
                .modifier(Content.text(Code.ALGORITHM_NAME, NAME))
                .modifier(Content.text(Code.ALGORITHM_VERSION, Provenance.thisVersion()))
                .modifier(site(volume))
                .contains(Content.text(Code.COMMENT, NOTICE));
        if (grading != null) {
            report.contains(GradingContent.of(grading));
        }
        if (measurements != null) {
            report.contains(MeasurementContent.of(measurements));
        }
        Study.sourceOf(volume).ifPresent(source -> referTo(source, file, report));
        report.toItem().writeFile(new DicomStudy.Instance(COMPREHENSIVE_SR, Uids.random()), List.of(), out);
    }

    private static Content site(OctVolume volume) {
        Content site = Content.code(Code.FINDING_SITE, Code.EYE);
        volume.laterality()
                .ifPresent(eye ->
                        site.modifier(Content.code(Code.LATERALITY, eye == Laterality.OD ? Code.RIGHT : Code.LEFT)));
        return site;
    }

    private static void referTo(DicomStudy source, Item file, Content report) {
        List<DicomStudy.Instance> images = source.instances().stream()
                .filter(image -> Uids.isUsable(image.classUid()) && Uids.isUsable(image.uid()))
                .toList();
        // A script-made file may lack the UIDs by which it could be referred to.
        if (images.isEmpty() || !Uids.isUsable(source.seriesUid())) {
            return;
        }
        images.forEach(image -> report.contains(Content.image(Code.SOURCE_OF_MEASUREMENT, image)));
        Item series = new Item()
                .text(Attribute.SERIES_INSTANCE_UID, source.seriesUid())
                .sequence(
                        Attribute.REFERENCED_SOP_SEQUENCE,
                        images.stream().map(Item::reference).toList());
        file.sequence(
                Attribute.CURRENT_REQUESTED_PROCEDURE_EVIDENCE_SEQUENCE,
                new Item()
                        .text(Attribute.STUDY_INSTANCE_UID, source.studyUid())
                        .sequence(Attribute.REFERENCED_SERIES_SEQUENCE, series));
    }
}

package org.octgrader.scan;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Who was scanned, as the file states it. {@link #toString()} shows none of it. Immutable. */
public final class Patient {
    /** The sex that the operator entered. */
    public enum Sex {
        /** Female. */
        FEMALE,
        /** Male. */
        MALE
    }

    private final String id;
    private final String givenName;
    private final String familyName;
    private final @Nullable LocalDate birthDate;
    private final @Nullable Sex sex;
    private final @Nullable DicomStudy study;

    private Patient(
            String id,
            String givenName,
            String familyName,
            @Nullable LocalDate birthDate,
            @Nullable Sex sex,
            @Nullable DicomStudy study) {
        this.id = id.strip();
        this.givenName = givenName.strip();
        this.familyName = familyName.strip();
        this.birthDate = birthDate;
        this.sex = sex;
        this.study = study;
    }

    /** Returns a patient known only by an id. */
    public static Patient withId(String id) {
        return of(id, "", "", null, null);
    }

    /** Returns a patient; blank text and null are unknown. */
    public static Patient of(
            String id, String givenName, String familyName, @Nullable LocalDate birthDate, @Nullable Sex sex) {
        return new Patient(id, givenName, familyName, birthDate, sex, null);
    }

    /** Returns the same patient, as met in a DICOM study; null is none. */
    public Patient inStudy(@Nullable DicomStudy study) {
        return new Patient(id, givenName, familyName, birthDate, sex, study);
    }

    /** Returns the id that the operator entered, never a row number of the database of the device. */
    public Optional<String> id() {
        return known(id);
    }

    /** Returns the given name. */
    public Optional<String> givenName() {
        return known(givenName);
    }

    /** Returns the family name. */
    public Optional<String> familyName() {
        return known(familyName);
    }

    /** Returns the date of birth. */
    public Optional<LocalDate> birthDate() {
        return Optional.ofNullable(birthDate);
    }

    /** Returns the sex. */
    public Optional<Sex> sex() {
        return Optional.ofNullable(sex);
    }

    /** Returns the UIDs and the accession number of a scan that came as DICOM. They play no part in equality. */
    public Optional<DicomStudy> study() {
        return Optional.ofNullable(study);
    }

    boolean isBlank() {
        return study == null && equals(withId(""));
    }

    private static Optional<String> known(String text) {
        return text.isEmpty() ? Optional.empty() : Optional.of(text);
    }

    private List<Object> fields() {
        return List.of(id, givenName, familyName, birthDate(), sex());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Patient patient && fields().equals(patient.fields());
    }

    @Override
    public int hashCode() {
        return fields().hashCode();
    }

    @Override
    public String toString() {
        return "Patient[withheld]";
    }
}

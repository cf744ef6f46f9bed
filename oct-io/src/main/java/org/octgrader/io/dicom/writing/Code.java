package org.octgrader.io.dicom.writing;

/** A coded concept: one from PS3.16 of the DICOM standard, or one of this project's private scheme. */
record Code(String value, String scheme, String meaning) {
    static final String OWN_SCHEME = "99OCTGRADER";

    static final Code EYE = new Code("81745001", "SCT", "Eye");
    static final Code RETINA = new Code("5665001", "SCT", "Retina");
    static final Code FOVEA = new Code("67046006", "SCT", "Fovea centralis");
    static final Code OPTIC_NERVE_HEAD = new Code("81016008", "SCT", "Optic nerve head");
    static final Code ANTERIOR_CHAMBER = new Code("31636006", "SCT", "Anterior chamber of eye");
    static final Code FINDING_SITE = new Code("363698007", "SCT", "Finding Site");
    static final Code LATERALITY = new Code("272741003", "SCT", "Laterality");
    static final Code RIGHT = new Code("24028007", "SCT", "Right");
    static final Code LEFT = new Code("7771000", "SCT", "Left");
    static final Code PRESENT = new Code("52101004", "SCT", "Present");
    static final Code ABSENT = new Code("272519000", "SCT", "Absent");
    static final Code NOT_EVALUATED = new Code("373121007", "SCT", "Not Evaluated");
    static final Code YES = new Code("373066001", "SCT", "Yes");
    static final Code NO = new Code("373067005", "SCT", "No");
    static final Code LOCALIZER = new Code("121311", "DCM", "Localizer");
    static final Code RASTER = new Code("128280", "DCM", "Raster B-scan pattern");
    static final Code LINE = new Code("128281", "DCM", "Line B-scan pattern");
    static final Code RADIAL = new Code("128282", "DCM", "Radial B-scan pattern");
    static final Code CIRCLE = new Code("128284", "DCM", "Circle B-scan pattern");
    static final Code OBSERVER_TYPE = new Code("121005", "DCM", "Observer Type");
    static final Code DEVICE = new Code("121007", "DCM", "Device");
    static final Code DEVICE_OBSERVER_UID = new Code("121012", "DCM", "Device Observer UID");
    static final Code DEVICE_OBSERVER_NAME = new Code("121013", "DCM", "Device Observer Name");
    static final Code ALGORITHM_NAME = new Code("111001", "DCM", "Algorithm Name");
    static final Code ALGORITHM_PARAMETERS = new Code("111002", "DCM", "Algorithm Parameters");
    static final Code ALGORITHM_VERSION = new Code("111003", "DCM", "Algorithm Version");
    static final Code COMMENT = new Code("121106", "DCM", "Comment");
    static final Code PROBABILITY = new Code("122157", "DCM", "Probability");
    static final Code SOURCE_OF_MEASUREMENT = new Code("121112", "DCM", "Source of Measurement");
    static final Code IMAGING_MEASUREMENTS = new Code("126010", "DCM", "Imaging Measurements");
    static final Code VALUE_UNKNOWN = new Code("114010", "DCM", "Value unknown");
    static final Code OCT_SCANNER = new Code("392012008", "SCT", "Optical Coherence Tomography Scanner");
    static final Code SCANNING_LASER_OPHTHALMOSCOPE = new Code("392001008", "SCT", "Scanning Laser Ophthalmoscope");
    static final Code FUNDUS_CAMERA = new Code("409898007", "SCT", "Fundus Camera");
    static final Code WARNING = own("warning", "Warning");

    static Code own(String value, String meaning) {
        return new Code(value, OWN_SCHEME, meaning);
    }

    /** Returns the UCUM code of a unit that is written as µm, mm² and so on. */
    static Code unit(String symbol) {
        String ucum = symbol.replace('µ', 'u').replace('²', '2').replace('³', '3');
        return new Code(ucum, "UCUM", ucum.equals("1") ? "no units" : ucum);
    }

    Item toItem() {
        return new Item()
                .text(value.length() > 16 ? Attribute.LONG_CODE_VALUE : Attribute.CODE_VALUE, value)
                .text(Attribute.CODING_SCHEME_DESIGNATOR, scheme)
                .text(Attribute.CODE_MEANING, meaning);
    }
}

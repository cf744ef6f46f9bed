package org.octgrader.io.dicom.writing;

import java.util.ArrayList;
import java.util.List;
import org.octgrader.scan.DicomStudy;

/** One node of a Structured Report: a name, a value, and the nodes under it. */
final class Content {
    private final Item item;
    private final List<Item> children = new ArrayList<>();

    private Content(String type, Code name) {
        item = new Item().text(Attribute.VALUE_TYPE, type).code(Attribute.CONCEPT_NAME_CODE_SEQUENCE, name);
    }

    /** Makes the top node, whose attributes are those of the file. */
    Content(Item file, Code title) {
        item = file.text(Attribute.VALUE_TYPE, "CONTAINER")
                .code(Attribute.CONCEPT_NAME_CODE_SEQUENCE, title)
                .text(Attribute.CONTINUITY_OF_CONTENT, "SEPARATE");
    }

    static Content container(Code name) {
        return new Content(new Item(), name);
    }

    static Content text(Code name, String text) {
        Content content = new Content("TEXT", name);
        // A text may not be empty.
        content.item.text(Attribute.TEXT_VALUE, text.isBlank() ? "not stated" : text);
        return content;
    }

    static Content code(Code name, Code value) {
        Content content = new Content("CODE", name);
        content.item.code(Attribute.CONCEPT_CODE_SEQUENCE, value);
        return content;
    }

    static Content uid(Code name, String uid) {
        Content content = new Content("UIDREF", name);
        content.item.text(Attribute.UID, uid);
        return content;
    }

    static Content image(Code name, DicomStudy.Instance image) {
        Content content = new Content("IMAGE", name);
        content.item.sequence(Attribute.REFERENCED_SOP_SEQUENCE, Item.reference(image));
        return content;
    }

    /** The unit "1" is that of a count or a share. */
    static Content number(Code name, double value, String unit) {
        Content content = new Content("NUM", name);
        content.item.sequence(
                Attribute.MEASURED_VALUE_SEQUENCE,
                new Item()
                        .numbers(Attribute.NUMERIC_VALUE, value)
                        .code(Attribute.MEASUREMENT_UNITS_CODE_SEQUENCE, Code.unit(unit)));
        return content;
    }

    static Content unknownNumber(Code name) {
        Content content = new Content("NUM", name);
        content.item
                .empty(Attribute.MEASURED_VALUE_SEQUENCE)
                .code(Attribute.NUMERIC_VALUE_QUALIFIER_CODE_SEQUENCE, Code.VALUE_UNKNOWN);
        return content;
    }

    /** Adds a finished node to a container. */
    Content contains(Content child) {
        return add("CONTAINS", child);
    }

    /** Adds a finished node that says more about this value. */
    Content property(Content child) {
        return add("HAS PROPERTIES", child);
    }

    /** Adds a finished node that narrows what this one's name means. */
    Content modifier(Content child) {
        return add("HAS CONCEPT MOD", child);
    }

    /** Adds a finished node that says who or what made the observations in this container. */
    Content context(Content child) {
        return add("HAS OBS CONTEXT", child);
    }

    private Content add(String relationship, Content child) {
        children.add(child.toItem().text(Attribute.RELATIONSHIP_TYPE, relationship));
        return this;
    }

    Item toItem() {
        return children.isEmpty() ? item : item.sequence(Attribute.CONTENT_SEQUENCE, children);
    }
}

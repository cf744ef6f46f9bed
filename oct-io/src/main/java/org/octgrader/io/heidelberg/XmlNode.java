package org.octgrader.io.heidelberg;

import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.octgrader.io.decode.Fields;
import org.octgrader.io.decode.Limits;
import org.octgrader.io.decode.SourceStream;
import org.octgrader.io.decode.Stated;
import org.octgrader.io.spi.ScanSource;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** An XML element, by local name. Unlike the DOM that it is copied from, it can be read on several threads. */
record XmlNode(String name, String text, List<XmlNode> children) {
    private static final int MAX_BYTES = 256 << 20;
    private static final XmlNode ABSENT = new XmlNode("", "", List.of());

    /** Parses a document that has no DTD, and so no entities. */
    static XmlNode parse(ScanSource source) {
        Limits.checkCount(source, source.size(), MAX_BYTES, "bytes of XML");
        Limits.checkHeap(source.name(), 8 * source.size());
        try {
            try {
                return parse(new InputSource(SourceStream.of(source, 0, source.size())));
            } catch (SAXParseException e) {
                if (!(e.getException() instanceof CharConversionException)) {
                    throw e;
                }
                // HEYEX writes accented names in Windows-1252, with no declaration to say so.
                return parse(new InputSource(
                        new InputStreamReader(SourceStream.of(source, 0, source.size()), Fields.WINDOWS_1252)));
            }
        } catch (SAXException | IOException e) {
            // The message of the parser can quote the document, so it is not kept.
            String where = e instanceof SAXParseException at ? " at line " + at.getLineNumber() : "";
            throw source.malformed("is not well-formed XML" + where + ", nests too deeply or has a DOCTYPE");
        }
    }

    private static XmlNode parse(InputSource input) throws SAXException, IOException {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            factory.setAttribute("jdk.xml.maxElementDepth", String.valueOf(Limits.NESTING));
            DocumentBuilder builder = factory.newDocumentBuilder();
            builder.setErrorHandler(new DefaultHandler());
            return copy(builder.parse(input).getDocumentElement());
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException("The XML parser of the JDK lacks a standard feature", e);
        }
    }

    private static XmlNode copy(Element element) {
        List<XmlNode> children = new ArrayList<>();
        for (Node child = element.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child instanceof Element nested) {
                children.add(copy(nested));
            }
        }
        return new XmlNode(
                element.getLocalName(),
                children.isEmpty() ? element.getTextContent().strip() : "",
                children);
    }

    List<XmlNode> all(String childName) {
        return children.stream().filter(child -> child.name.equals(childName)).toList();
    }

    /** Follows the first child of each name; where there is none, returns an empty element. */
    XmlNode at(String... path) {
        XmlNode node = this;
        for (String step : path) {
            node = node.all(step).stream().findFirst().orElse(ABSENT);
        }
        return node;
    }

    String textAt(String... path) {
        return at(path).text;
    }

    /** Returns NaN where the element is absent or no number. */
    double number(String... path) {
        return Stated.number(textAt(path));
    }

    /** Returns 0 where the element is absent or no number. */
    int integer(String... path) {
        return (int) number(path);
    }
}

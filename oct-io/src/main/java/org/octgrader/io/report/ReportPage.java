package org.octgrader.io.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.octgrader.result.GradedScan;

/**
 * The report of one scan. The result goes into the page as JSON, and the page's script shows every string as text.
 *
 * <p>To add to the page, put its data in with {@link #with} and list a script after report.js in {@link #SCRIPT}. That
 * script finds the data in {@code report}, and calls {@code addSection} or {@code viewer.addOverlay}. Not thread-safe.
 */
public final class ReportPage {
    private static final String STYLE = PageParts.style() + PageParts.resources("report.css", "measurements.css");
    private static final String SCRIPT =
            PageParts.script() + PageParts.resources("map.js", "report.js", "measurements.js");
    private static final String TEMPLATE = PageParts.resources("report.html").replace("/*TERMS*/", PageParts.terms());

    /** The files, by name, that {@link #writeLinked} expects in the folder above its pages. */
    public static final Map<String, String> SHARED_FILES = Map.of("report.css", STYLE, "report.js", SCRIPT);

    private static final String WHOLE = TEMPLATE.replace("/*FILES*/", "")
            .replace("/*STYLE*/", "<style>" + STYLE + "</style>")
            .replace("/*SCRIPT*/", "<script>" + SCRIPT + "</script>");
    private static final String LINKED = TEMPLATE.replace("/*FILES*/", " 'self' file:")
            .replace("/*STYLE*/", "<link rel=\"stylesheet\" href=\"../report.css\">")
            .replace("/*SCRIPT*/", "<script src=\"../report.js\"></script>");

    private final ObjectNode data;

    /** Starts a page, whose header gives the scan's name and then some details, such as the eye. */
    public ReportPage(GradedScan scan, List<String> details) {
        int series = scan.grading().series();
        data = ReportData.of(scan.grading());
        details.forEach(data.putArray("about").add(scan.image() + (series == 0 ? "" : ", series " + series))::add);
    }

    /** Adds data, which the page's scripts find as {@code report.NAME}. */
    public ReportPage with(String name, JsonNode value) {
        data.set(name, value);
        return this;
    }

    /** Appends a page that needs no other file. It holds one of the {@link Frames} in memory at a time. */
    public void writeWhole(Stream<? extends JsonNode> frames, Appendable out) throws IOException {
        write(WHOLE, frames.iterator(), out);
    }

    /**
     * Appends a page that is one of many, and leaves its style and script to the {@link #SHARED_FILES}.
     *
     * @param frames one for each B-scan, or none
     * @param missing what the viewer says where there are none
     * @param home the address of the cohort's page
     */
    public void writeLinked(List<? extends JsonNode> frames, String missing, String home, Appendable out)
            throws IOException {
        data.put("missing", missing).put("home", home);
        write(LINKED, frames.iterator(), out);
    }

    private void write(String template, Iterator<? extends JsonNode> frames, Appendable out) throws IOException {
        int gap = template.indexOf(PageParts.DATA);
        String result = PageParts.json(data);
        // The result's closing brace is held back, so that the frames can follow inside it.
        out.append(template, 0, gap).append(result, 0, result.length() - 1).append(",\"frames\":[");
        while (frames.hasNext()) {
            out.append(PageParts.json(frames.next())).append(frames.hasNext() ? ",\n" : "");
        }
        out.append("]}").append(template, gap + PageParts.DATA.length(), template.length());
    }
}

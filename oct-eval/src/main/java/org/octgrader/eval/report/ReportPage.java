package org.octgrader.eval.report;

import static j2html.TagCreator.body;
import static j2html.TagCreator.div;
import static j2html.TagCreator.document;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.head;
import static j2html.TagCreator.html;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.img;
import static j2html.TagCreator.li;
import static j2html.TagCreator.meta;
import static j2html.TagCreator.p;
import static j2html.TagCreator.rawHtml;
import static j2html.TagCreator.section;
import static j2html.TagCreator.style;
import static j2html.TagCreator.table;
import static j2html.TagCreator.td;
import static j2html.TagCreator.th;
import static j2html.TagCreator.title;
import static j2html.TagCreator.tr;
import static j2html.TagCreator.ul;
import static java.nio.charset.StandardCharsets.UTF_8;

import j2html.tags.DomContent;
import java.util.Base64;
import java.util.function.Function;

/** Lays a report out as one HTML page that loads nothing else. */
final class ReportPage {
    private static final String STYLE = """
            body { font: 15px/1.45 system-ui, sans-serif; color: #222; max-width: 1400px; margin: 2em auto; padding: 0 1em }
            h2 { font-size: 1.15em; margin: 1.8em 0 .4em }
            p { margin: .3em 0 }
            img { max-width: 100% }
            table { border-collapse: collapse; font-variant-numeric: tabular-nums; margin-bottom: .6em }
            th, td { padding: .2em .7em; text-align: left; white-space: nowrap; border-bottom: 1px solid #ddd }
            .scroll { overflow-x: auto }
            .warnings { background: #fff6dd; border-left: 4px solid #e69f00; padding: .6em 2em }
            """;

    private ReportPage() {}

    static String render(Contents contents, Function<Figure, String> svg) {
        return document(html(
                        head(
                                meta().withCharset("utf-8"),
                                meta().withName("viewport").withContent("width=device-width, initial-scale=1"),
                                title(contents.title),
                                style(rawHtml(STYLE))),
                        body(
                                h1(contents.title),
                                each(contents.summary, line -> p(line)),
                                iff(
                                        !contents.warnings.isEmpty(),
                                        ul(each(contents.warnings, line -> li(line)))
                                                .withClass("warnings")),
                                each(contents.tables, ReportPage::tableSection),
                                each(
                                        contents.galleries,
                                        gallery -> section(
                                                h2(gallery.title()),
                                                p(gallery.caption()),
                                                each(
                                                        gallery.figures(),
                                                        figure -> image(figure.name(), svg.apply(figure))))),
                                each(contents.details, ReportPage::tableSection)))
                .withLang("en"));
    }

    private static DomContent tableSection(Table shown) {
        return section(
                h2(shown.title()),
                div(table(
                                tr(each(shown.header(), cell -> th(cell))),
                                each(shown.rows(), row -> tr(each(row, cell -> td(cell))))))
                        .withClass("scroll"),
                each(shown.notes(), note -> p(note)));
    }

    // As an image, each SVG keeps its own ids; written inline, their clip paths would collide.
    private static DomContent image(String name, String svg) {
        return img().withAlt(name)
                .withSrc("data:image/svg+xml;base64," + Base64.getEncoder().encodeToString(svg.getBytes(UTF_8)));
    }
}

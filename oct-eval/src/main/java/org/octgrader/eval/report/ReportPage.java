package org.octgrader.eval.report;

import static j2html.TagCreator.a;
import static j2html.TagCreator.b;
import static j2html.TagCreator.body;
import static j2html.TagCreator.dd;
import static j2html.TagCreator.div;
import static j2html.TagCreator.dl;
import static j2html.TagCreator.document;
import static j2html.TagCreator.dt;
import static j2html.TagCreator.each;
import static j2html.TagCreator.figcaption;
import static j2html.TagCreator.figure;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.head;
import static j2html.TagCreator.header;
import static j2html.TagCreator.html;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.img;
import static j2html.TagCreator.li;
import static j2html.TagCreator.main;
import static j2html.TagCreator.meta;
import static j2html.TagCreator.nav;
import static j2html.TagCreator.p;
import static j2html.TagCreator.rawHtml;
import static j2html.TagCreator.section;
import static j2html.TagCreator.span;
import static j2html.TagCreator.style;
import static j2html.TagCreator.table;
import static j2html.TagCreator.tbody;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.th;
import static j2html.TagCreator.thead;
import static j2html.TagCreator.title;
import static j2html.TagCreator.tr;
import static j2html.TagCreator.ul;
import static java.nio.charset.StandardCharsets.UTF_8;

import j2html.tags.DomContent;
import java.util.Base64;
import java.util.function.Function;
import org.octgrader.page.PageStyle;

/**
 * Lays a report out as one HTML page that loads nothing else.
 *
 * @param svg draws a figure
 * @param withFiles whether the figures also lie beside the page as files, to which it can link
 */
record ReportPage(Contents contents, Function<Figure, String> svg, boolean withFiles) {
    String render() {
        return document(html(
                        head(
                                meta().withCharset("utf-8"),
                                meta().withName("viewport").withContent("width=device-width, initial-scale=1"),
                                title(contents.title),
                                style(rawHtml(PageStyle.css() + resource("study.css")))),
                        body(
                                header(
                                        b("OctGrader study"),
                                        nav(
                                                iff(!contents.galleries.isEmpty(), link("Figures", "#figures")),
                                                link("How to read this page", "#reading")),
                                        span("For research, not a medical device")
                                                .withClass("notice")),
                                main(
                                        summary(),
                                        each(contents.tables, ReportPage::tableSection),
                                        iff(!contents.galleries.isEmpty(), figureIndex()),
                                        each(contents.galleries, this::gallerySection),
                                        each(contents.details, ReportPage::tableSection),
                                        section(
                                                        h2("How to read this page"),
                                                        dl(rawHtml(resource("terms.html")))
                                                                .withClass("terms"))
                                                .withId("reading"))))
                .withLang("en"));
    }

    private DomContent summary() {
        return section(
                        h1(contents.title),
                        each(contents.summary, line -> p(line)),
                        iff(
                                !contents.warnings.isEmpty(),
                                ul(each(contents.warnings, line -> li(line).withClass("sentence")))
                                        .withClass("warning")))
                .withId("summary");
    }

    private static DomContent tableSection(Table shown) {
        return section(
                h2(shown.title()),
                div(table(
                                        thead(tr(each(shown.header(), cell -> th(cell)))),
                                        tbody(each(shown.rows(), row -> tr(each(row, cell -> td(cell))))))
                                .withClass("ruled"))
                        .withClass("scroll"),
                each(shown.notes(), note -> p(note).withClass("hint")));
    }

    private DomContent figureIndex() {
        return section(
                        h2("Figures"),
                        dl(each(contents.galleries, gallery -> each(dt(gallery.title()), dd(linksTo(gallery)))))
                                .withClass("terms"))
                .withId("figures")
                .withClass("screen-only");
    }

    private static DomContent linksTo(Contents.Gallery gallery) {
        return each(gallery.figures(), shown -> each(link(shown.subject(), "#" + shown.name()), text(" ")));
    }

    private DomContent gallerySection(Contents.Gallery gallery) {
        return section(
                h2(gallery.title()),
                p(gallery.caption()).withClass("hint"),
                div(each(gallery.figures(), shown -> picture(gallery, shown))).withClass("gallery"));
    }

    // As an image, each SVG keeps its own ids; written inline, their clip paths would collide.
    private DomContent picture(Contents.Gallery gallery, Figure shown) {
        String encoded = Base64.getEncoder().encodeToString(svg.apply(shown).getBytes(UTF_8));
        String file = "figures/" + shown.name();
        return figure(
                        img().withAlt(gallery.title() + ": " + shown.subject())
                                .withSrc("data:image/svg+xml;base64," + encoded),
                        iff(
                                withFiles,
                                figcaption(
                                                text("Open as "),
                                                link("SVG", file + ".svg"),
                                                text(" or "),
                                                link("PNG", file + ".png"))
                                        .withClass("screen-only")))
                .withId(shown.name())
                .withCondClass(shown.isWide(), "wide");
    }

    private static DomContent link(String words, String address) {
        return a(words).withHref(address);
    }

    private static String resource(String name) {
        return PageStyle.text(ReportPage.class.getResourceAsStream(name));
    }
}

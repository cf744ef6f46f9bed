package org.octgrader.io.picture;

import java.util.ArrayList;
import java.util.List;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.io.codec.Page;
import org.octgrader.io.codec.Pictures;
import org.octgrader.io.decode.SeriesPlan;
import org.octgrader.io.decode.ToneTables;
import org.octgrader.io.spi.ScanReader;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.io.spi.StoredSeries;
import org.octgrader.notice.NoticeCode;
import org.octgrader.scan.Spacing;

/** Reads plain pictures as B-scans: a page for each, vitreous at the top, with nothing else known. */
public final class PictureReader implements ScanReader {
    @Override
    public String format() {
        return "picture";
    }

    @Override
    public boolean recognises(ScanSource source) {
        return Pictures.recognises(source);
    }

    @Override
    public List<StoredSeries> open(ScanSource source) {
        Pictures.Contents contents = Pictures.open(source);
        List<Page> pages = contents.pages();
        Page first = pages.get(0);
        for (Page page : pages) {
            if (!sameSize(page, first)) {
                throw source.unsupported(
                        "has pages of different sizes, " + size(first) + " and " + size(page),
                        "Save the B-scans of each size in a file of their own");
            }
        }
        SeriesPlan plan = new SeriesPlan(source, first.width(), first.height());
        plan.addFrames(pages.size(), Spacing.UNKNOWN);
        if (contents.cutShort()) {
            plan.missing(1);
            plan.warn(
                    NoticeCode.FILE_DAMAGED,
                    "the list of pages is cut short, so more B-scans may be missing than are counted");
        }
        plan.decoder(reading -> reading.toned(
                pages.size(), i -> pages.get(i).decode().toBScan(source, reading), ToneTables::forDisplayValues));
        return List.of(plan.toSeries());
    }

    /** Makes one series of two or more files of one picture each, in the order given, each named "folder, which". */
    public static SeriesPlan stack(String folder, List<ScanSource> files) {
        List<Page> pages = new ArrayList<>();
        for (ScanSource file : files) {
            Pictures.Contents contents = file.whileOpen(() -> Pictures.open(file));
            if (contents.pages().size() > 1 || contents.cutShort()) {
                throw notOneVolume(folder, within(folder, file) + " has several pages");
            }
            Page page = contents.pages().get(0);
            if (!pages.isEmpty() && !sameSize(page, pages.get(0))) {
                throw notOneVolume(
                        folder,
                        "its pictures differ in size: " + within(folder, files.get(0)) + " is " + size(pages.get(0))
                                + " and " + within(folder, file) + " is " + size(page));
            }
            pages.add(page);
        }
        SeriesPlan plan =
                new SeriesPlan(folder, pages.get(0).width(), pages.get(0).height());
        plan.addFrames(pages.size(), Spacing.UNKNOWN);
        // The user can put a damaged file right, so it stops the reading.
        plan.refuseDamage();
        plan.decoder(reading -> reading.toned(
                pages.size(), i -> pages.get(i).decode().toBScan(files.get(i), reading), ToneTables::forDisplayValues));
        return plan;
    }

    /** Returns the exception for a folder whose files do not belong together. */
    public static UnsupportedInputException notOneVolume(String folder, String reason) {
        return new UnsupportedInputException(
                folder,
                "is not one volume, because " + reason,
                "Take its files one by one, with --each or OctFiles.scanFiles");
    }

    private static String within(String folder, ScanSource file) {
        return file.name().substring((folder + ", ").length());
    }

    private static boolean sameSize(Page one, Page other) {
        return one.width() == other.width() && one.height() == other.height();
    }

    private static String size(Page page) {
        return page.width() + " x " + page.height();
    }
}

package org.octgrader.io;

import java.util.List;
import org.octgrader.errors.MissingInputException;
import org.octgrader.io.FolderListing.Entry;
import org.octgrader.io.decode.SeriesPlan;
import org.octgrader.io.dicom.DicomReader;
import org.octgrader.io.folder.Node;
import org.octgrader.io.heidelberg.E2eReader;
import org.octgrader.io.picture.PictureReader;
import org.octgrader.io.spi.ScanReader;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.io.spi.StoredSeries;
import org.octgrader.notice.NoticeCode;

/** Decides whether the scan files of a folder form a whole. */
final class ScanFolders {
    private ScanFolders() {}

    static OctFile open(Node folder, String name, Readers readers) {
        FolderListing listing = new FolderListing(folder, name, readers);
        List<Entry> entries = listing.scans();
        boolean hasDicom = entries.stream().anyMatch(entry -> entry.reader() instanceof DicomReader);
        if (!hasDicom && listing.dicomIndex().isPresent()) {
            return dicom(
                    name, DicomMedia.indexed(folder, name, listing.dicomIndex().get()));
        } else if (entries.isEmpty()) {
            List<ScanSource> nested = DicomMedia.nested(listing);
            if (nested.isEmpty()) {
                throw new MissingInputException(
                        name, "has no scan or picture in it", "Name the folder that holds the files themselves");
            }
            return dicom(name, DicomReader.openFolder(name, nested, List.of()));
        }
        List<ScanSource> sources = entries.stream().map(Entry::source).toList();
        if (sources.size() == 1) {
            return readers.open(sources.get(0));
        }
        if (hasDicom
                && entries.stream()
                        .allMatch(entry -> entry.reader() instanceof DicomReader || entry.reader() == null)) {
            return dicom(name, DicomReader.openFolder(name, sources, List.of()));
        }
        List<ScanReader> formats = entries.stream()
                .map(entry -> entry.reader() == null ? readers.require(entry.source()) : entry.reader())
                .distinct()
                .toList();
        ScanReader reader = formats.get(0);
        if (formats.size() == 1 && reader instanceof PictureReader) {
            return new OctFile(name, reader.format(), List.of(stack(name, entries)));
        }
        if (formats.size() == 1 && sources.stream().allMatch(E2eReader::isDatabaseSeries)) {
            return new OctFile(
                    name,
                    reader.format(),
                    sources.stream()
                            .flatMap(source -> source.whileOpen(() -> reader.open(source)).stream())
                            .toList());
        }
        throw PictureReader.notOneVolume(name, "it holds " + sources.size() + " separate scan files");
    }

    static OctFile dicom(String name, List<StoredSeries> series) {
        return new OctFile(name, new DicomReader().format(), series);
    }

    /** Makes one series of two or more pictures. */
    static StoredSeries stack(String name, List<Entry> pictures) {
        SeriesPlan stack =
                PictureReader.stack(name, pictures.stream().map(Entry::source).toList());
        if (!NaturalOrder.countEvenly(pictures.stream().map(Entry::file).toList())) {
            stack.warn(
                    NoticeCode.UNEVEN_NUMBERING,
                    "the pictures are not numbered evenly, so they may be unrelated, out of order or incomplete");
        }
        return stack.toSeries();
    }
}

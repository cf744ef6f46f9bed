package org.octgrader.io;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.io.FolderListing.Entry;
import org.octgrader.io.dicom.DicomReader;
import org.octgrader.io.folder.ZipArchive;
import org.octgrader.io.picture.PictureReader;
import org.octgrader.io.spi.ScanReader;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.io.spi.StoredSeries;

/** Reads every scan in a ZIP archive, folder by folder in natural order, and the DICOM series last. */
final class ZipReader implements ScanReader {
    private final Readers readers;

    ZipReader(Readers readers) {
        this.readers = readers;
    }

    @Override
    public String format() {
        return "ZIP";
    }

    // Office documents are ZIP archives too, and are not to be listed among the scans of a folder.
    @Override
    public boolean recognises(ScanSource source) {
        return ZipArchive.matches(source)
                && source.fileName().toLowerCase(Locale.ROOT).endsWith(".zip");
    }

    @Override
    public List<StoredSeries> open(ScanSource source) {
        List<StoredSeries> series = new ArrayList<>();
        List<ScanSource> dicom = new ArrayList<>();
        collect(new FolderListing(ZipArchive.unpack(source), source.name(), readers), series, dicom);
        // The files of a DICOM series, and its localizer, may lie in several folders.
        series.addAll(DicomReader.openFolder(source.name(), dicom, List.of()));
        if (series.isEmpty()) {
            throw source.unsupported("is a ZIP archive that holds no scan", "Pack the scan files themselves");
        }
        return series;
    }

    private void collect(FolderListing folder, List<StoredSeries> series, List<ScanSource> dicom) {
        Optional<ScanSource> index = folder.dicomIndex();
        // Media also hold a viewer, whose pictures are no scans.
        if (index.isPresent() && folder.scans().stream().noneMatch(Entry::isDicom)) {
            series.addAll(DicomMedia.indexed(folder.node(), folder.name(), index.get()));
            return;
        }
        List<Entry> pictures = folder.scans().stream()
                .filter(entry -> entry.reader() instanceof PictureReader)
                .toList();
        for (Entry entry : folder.scans()) {
            if (entry.isDicom()) {
                dicom.add(entry.source());
            } else if (ZipArchive.matches(entry.source())) {
                throw entry.source().unsupported("is a ZIP archive inside another", "Unpack the outer one first");
            } else if (!(entry.reader() instanceof PictureReader) || pictures.size() == 1) {
                series.addAll(readers.require(entry.source()).open(entry.source()));
            }
        }
        if (pictures.size() > 1) {
            series.add(stack(folder.name(), pictures));
        }
        folder.folders().forEach(inner -> collect(inner, series, dicom));
    }

    private static StoredSeries stack(String name, List<Entry> pictures) {
        try {
            return ScanFolders.stack(name, pictures);
        } catch (UnsupportedInputException e) {
            // The usual remedy, to take the files one by one, needs them on disk.
            throw e.source().equals(name)
                    ? new UnsupportedInputException(
                            name, e.problem(), "Unpack it, and take its files one by one with --each")
                    : e;
        }
    }
}

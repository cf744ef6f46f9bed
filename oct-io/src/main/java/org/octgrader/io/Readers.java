package org.octgrader.io;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.octgrader.io.array.MetaImageReader;
import org.octgrader.io.array.NiftiReader;
import org.octgrader.io.array.NpyReader;
import org.octgrader.io.bioptigen.BioptigenReader;
import org.octgrader.io.dicom.DicomReader;
import org.octgrader.io.folder.ZipArchive;
import org.octgrader.io.heidelberg.E2eReader;
import org.octgrader.io.heidelberg.HeyexXmlReader;
import org.octgrader.io.heidelberg.VolReader;
import org.octgrader.io.matlab.DukeMatReader;
import org.octgrader.io.picture.PictureReader;
import org.octgrader.io.spi.ScanReader;
import org.octgrader.io.spi.ScanSource;
import org.octgrader.io.topcon.TopconReader;
import org.octgrader.io.zeiss.CirrusReader;

/** Finds the reader for a source. */
final class Readers {
    // Named here, not loaded as services, so that they survive a shaded jar that drops META-INF/services.
    private static final List<ScanReader> BUILT_IN = List.of(
            // A DICOM preamble may hold a TIFF header, and a Cirrus export may start with any bytes.
            new DicomReader(),
            new E2eReader(),
            new VolReader(),
            new TopconReader(),
            new BioptigenReader(),
            new DukeMatReader(),
            new NiftiReader(),
            new MetaImageReader(),
            new NpyReader(),
            new PictureReader(),
            new HeyexXmlReader(),
            new CirrusReader());

    private final ZipReader zip = new ZipReader(this);
    private final List<ScanReader> all;

    /** Takes the readers that the context class loader of this thread provides, then the built-in ones. */
    Readers() {
        all = Stream.concat(
                        ServiceLoader.load(ScanReader.class).stream().map(ServiceLoader.Provider::get),
                        Stream.concat(Stream.of(zip), BUILT_IN.stream()))
                .toList();
    }

    Optional<ScanReader> find(ScanSource source) {
        return source.whileOpen(
                () -> all.stream().filter(reader -> reader.recognises(source)).findFirst());
    }

    ScanReader require(ScanSource source) {
        // A Thorlabs .oct file is a ZIP archive of a layout of its own.
        return find(source)
                .or(() -> Optional.<ScanReader>of(zip)
                        .filter(unused -> ZipArchive.matches(source)
                                && !source.fileName().toLowerCase(Locale.ROOT).endsWith(".oct")))
                .orElseThrow(() -> UnknownFormats.explain(source));
    }

    OctFile open(ScanSource source) {
        return source.whileOpen(() -> {
            ScanReader reader = require(source);
            return new OctFile(source.name(), reader.format(), reader.open(source));
        });
    }
}

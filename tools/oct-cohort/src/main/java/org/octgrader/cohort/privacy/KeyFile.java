package org.octgrader.cohort.privacy;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVPrinter;
import org.octgrader.errors.MalformedInputException;
import org.octgrader.errors.UnsupportedInputException;
import org.octgrader.io.tables.CsvCells;

/**
 * The secret key and the look-up table, as one CSV file that only its owner may read. Rows are only ever added, so
 * several cohorts can share it, one run at a time. Not thread-safe.
 */
public final class KeyFile implements Closeable {
    private static final int KEY_BYTES = 32;
    private static final String HEAD = "pseudonym,value\nformat_version,1\nkey,";
    private static final Pattern KEY =
            Pattern.compile("\\W*pseudonym\\W+value\\W+format_version\\W+1\\W+key\\W+([0-9a-f]{64})");
    private static final Pattern ROW = Pattern.compile("(?s)\"?([FP]-[0-9a-f]+)\"?[,;\t](\"?)(.*)\\2");

    private final FileChannel channel;
    private final Pseudonyms pseudonyms;

    private KeyFile(Path path, FileChannel channel) throws IOException {
        this.channel = channel;
        if (channel.size() == 0) {
            byte[] key = new byte[KEY_BYTES];
            new SecureRandom().nextBytes(key);
            appendWhole(HEAD + HexFormat.of().formatHex(key) + "\n");
        }
        ByteBuffer start = ByteBuffer.allocate(2 * HEAD.length() + 2 * KEY_BYTES);
        channel.read(start, 0);
        Matcher key = KEY.matcher(StandardCharsets.UTF_8.decode(start.flip()));
        if (!key.lookingAt()) {
            throw new MalformedInputException(
                    path.toString(), "is not a key file of this version", "Name the cohort's key file, or a new file");
        }
        pseudonyms = new Pseudonyms(HexFormat.of().parseHex(key.group(1)));
        endLastRow(key.end());
    }

    /** Opens a key file, or makes one with a new key. The caller closes it. */
    public static KeyFile open(Path path) throws IOException {
        Files.createDirectories(Objects.requireNonNull(path.toAbsolutePath().getParent()));
        FileAttribute<?>[] ownerOnly =
                path.getFileSystem().supportedFileAttributeViews().contains("posix")
                        ? new FileAttribute<?>[] {
                            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
                        }
                        : new FileAttribute<?>[0];
        FileChannel channel = FileChannel.open(path, Set.of(CREATE, READ, WRITE), ownerOnly);
        try {
            lock(channel, path);
            return new KeyFile(path, channel);
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }

    /** Locks an open file until it is closed, or says that another run is using {@code what}. */
    public static void lock(FileChannel channel, Path what) throws IOException {
        try {
            // The locked byte lies far past the end, so that Windows still lets other programs read the file.
            if (channel.tryLock(Long.MAX_VALUE - 1, 1, false) == null) {
                throw new OverlappingFileLockException();
            }
        } catch (OverlappingFileLockException e) {
            throw new UnsupportedInputException(what.toString(), "is in use by another run", "Wait for it to end", e);
        }
    }

    /** Returns the pseudonyms under this file's key. */
    public Pseudonyms pseudonyms() {
        return pseudonyms;
    }

    /** Hands over each row of the look-up table. */
    public void forEach(Consumer<Alias> visitor) throws IOException {
        // Through the open channel, because closing a second one would release the lock.
        InputStream content = Channels.newInputStream(channel.position(0));
        BufferedReader lines = new BufferedReader(new InputStreamReader(content, StandardCharsets.UTF_8));
        lines.lines().flatMap(line -> parse(line).stream()).forEach(visitor);
    }

    private static Optional<Alias> parse(String line) {
        Matcher row = ROW.matcher(line);
        if (!row.matches()) {
            return Optional.empty();
        }
        String cell = row.group(3).replace("\"\"", "\"");
        boolean guarded =
                cell.startsWith("'") && CsvCells.text(cell.substring(1)).equals(cell);
        return Optional.of(new Alias(row.group(1), guarded ? cell.substring(1) : cell));
    }

    /** Adds rows, which are on the disk when this returns. */
    public void add(List<Alias> aliases) throws IOException {
        if (aliases.isEmpty()) {
            return;
        }
        StringWriter rows = new StringWriter();
        CSVPrinter printer = CsvCells.printer(rows);
        for (Alias alias : aliases) {
            // A row is a line, so that a torn one can be told from a whole one.
            printer.printRecord(alias.pseudonym(), CsvCells.text(alias.value().replaceAll("[\r\n]", " ")));
        }
        appendWhole(rows.toString());
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    private void appendWhole(String text) throws IOException {
        ByteBuffer bytes = StandardCharsets.UTF_8.encode(text);
        long size = channel.size();
        try {
            while (bytes.hasRemaining()) {
                channel.write(bytes, size + bytes.position());
            }
            channel.force(false);
        } catch (IOException e) {
            channel.truncate(size);
            throw e;
        }
    }

    /**
     * Drops a row that a kill cut short; nothing refers to it yet, as rows are added before their results. A whole row
     * whose line end an editor took stays.
     */
    private void endLastRow(long keyEnd) throws IOException {
        long end = channel.size();
        ByteBuffer last = ByteBuffer.allocate(1);
        while (end > keyEnd && channel.read(last.clear(), end - 1) > 0 && last.get(0) != '\n') {
            end--;
        }
        InputStream tail = Channels.newInputStream(channel.position(end));
        Optional<Alias> row = parse(new String(tail.readAllBytes(), StandardCharsets.UTF_8));
        if (end == keyEnd || row.filter(pseudonyms::gave).isPresent()) {
            appendWhole("\n");
        } else {
            channel.truncate(end);
        }
    }
}

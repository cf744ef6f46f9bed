package org.octgrader.annotate;

import io.javalin.Javalin;
import io.javalin.util.JavalinException;
import java.io.Closeable;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.InstantSource;
import org.jspecify.annotations.Nullable;
import org.octgrader.annotate.storage.Settings;
import org.octgrader.annotate.storage.Uploads;
import org.octgrader.annotate.study.OwnLabels;
import org.octgrader.annotate.study.People;
import org.octgrader.annotate.study.Progress;
import org.octgrader.annotate.study.Study;
import org.octgrader.annotate.web.WebServer;
import org.octgrader.errors.UnsupportedInputException;

/**
 * A running web tool for grading the scans of one folder. It keeps its database and exports in the folder's {@code
 * oct-annotate}. Thread-safe; the caller closes it.
 *
 * <pre>{@code
 * try (AnnotationServer server = AnnotationServer.on(Path.of("scans")).gradersPerScan(3).start()) {
 *     System.out.println(server.coordinatorLink());
 *     server.join();
 * }
 * }</pre>
 */
public final class AnnotationServer implements Closeable {
    /** Hears how far the reading of new and changed scans has come, on the thread that starts the server. */
    @FunctionalInterface
    public interface ReadingListener {
        /** Called after each file, or folder of pictures. */
        void read(int done, int all);
    }

    private final Study study;
    private final Javalin web;
    private final URI coordinatorLink;

    private AnnotationServer(Study study, Javalin web, URI coordinatorLink) {
        this.study = study;
        this.web = web;
        this.coordinatorLink = coordinatorLink;
    }

    /** Starts to describe a server for the scans in a folder and below it. */
    public static Builder on(Path folder) {
        return new Builder(folder);
    }

    /** Returns the coordinator's link. It is a secret: whoever has it can see every scan's name and every grade. */
    public URI coordinatorLink() {
        return coordinatorLink;
    }

    /** Waits until the server is closed. */
    public void join() throws InterruptedException {
        web.jettyServer().server().join();
    }

    /** Stops serving and frees the folder. Every grade that a page saw saved is already on the disk. */
    @Override
    public void close() throws IOException {
        try (study) {
            web.stop();
        }
    }

    /** Says how many scans there are, and how many files could not be read. */
    public String summary() {
        Progress.Totals totals = study.progress.totals();
        return "Scans: " + totals.scans() + ". B-scans: " + totals.bScans() + "."
                + (totals.unreadable() == 0
                        ? ""
                        : " Unreadable files: " + totals.unreadable() + "; the coordinator's page says why.");
    }

    /** Collects a server's options, and refuses a bad one at once. Not thread-safe. */
    public static final class Builder {
        private final Path folder;
        private InetAddress address = InetAddress.getLoopbackAddress();
        private int port;
        private @Nullable Integer gradersPerScan;
        private @Nullable Boolean picturesApart;
        private @Nullable Boolean extents;
        private final OwnLabels ownLabels = new OwnLabels();
        private long maxUploadBytes = 1L << 30;
        private boolean newCoordinatorLink;
        private Assistance assistance = Assistance.NONE;
        private ReadingListener listener = (done, all) -> {};
        private InstantSource clock = InstantSource.system();

        private Builder(Path folder) {
            this.folder = folder;
        }

        /** Sets the address to listen on; loopback by default. The traffic is not encrypted. */
        public Builder address(InetAddress address) {
            this.address = address;
            return this;
        }

        /** Sets the port; 0, the default, takes a free one. */
        public Builder port(int port) {
            if (port < 0 || port > 65_535) {
                throw new IllegalArgumentException("A port is from 0 to 65535, not " + port);
            }
            this.port = port;
            return this;
        }

        /** Sets how many graders each B-scan and volume goes to. The folder remembers it; at first it is 1. */
        public Builder gradersPerScan(int graders) {
            gradersPerScan = Settings.checkGradersPerScan(graders);
            return this;
        }

        /** Sets whether the pictures of a subfolder are unrelated B-scans, not a volume. The folder remembers it. */
        public Builder picturesApart(boolean apart) {
            picturesApart = apart;
            return this;
        }

        /** Sets whether graders are asked where each lesion lies. The folder remembers it; at first they are not. */
        public Builder extents(boolean ask) {
            extents = ask;
            return this;
        }

        /**
         * Adds a label of the group's own, such as SHRM, to those asked of each B-scan. The folder remembers its own
         * labels. Once it has a grade, only their definitions can change.
         *
         * @param name the label's column in the tables, taken in upper case
         * @param definition what graders are told; if empty, the stored one stays
         */
        public Builder label(String name, String definition) {
            ownLabels.add(name, definition);
            return this;
        }

        /** Sets the largest file that can be uploaded, in units of 1,048,576 bytes; 1,024 by default. */
        public Builder maxUploadMegabytes(int megabytes) {
            if (megabytes < 1) {
                throw new IllegalArgumentException("The limit on uploads is at least 1 MB, not " + megabytes);
            }
            maxUploadBytes = (long) megabytes << 20;
            return this;
        }

        /** Sets whether to replace the coordinator's link, which otherwise outlasts a restart. */
        public Builder newCoordinatorLink(boolean replace) {
            newCoordinatorLink = replace;
            return this;
        }

        /** Lets a model help, for this run only. */
        public Builder assistance(Assistance assistance) {
            this.assistance = assistance;
            return this;
        }

        /** Sets who hears of the reading of the folder. */
        public Builder listener(ReadingListener listener) {
            this.listener = listener;
            return this;
        }

        Builder clock(InstantSource clock) {
            this.clock = clock;
            return this;
        }

        /**
         * Reads the scans that are new or changed, and starts to serve.
         *
         * @throws org.octgrader.errors.InputException if the folder, its database or the port cannot be used
         */
        public AnnotationServer start() throws IOException {
            Study study = new Study(
                    folder,
                    new Study.Choices(gradersPerScan, picturesApart, extents, ownLabels),
                    assistance.adviser(),
                    clock);
            try {
                study.catalog.refresh(listener::read);
                People people = new People(study.database, study.settings, newCoordinatorLink);
                String host = hostInLinks();
                Javalin web = listen(WebServer.create(
                        study, people, new Uploads(study.workspace, study.database, study.catalog, maxUploadBytes)));
                return new AnnotationServer(
                        study,
                        web,
                        URI.create("http://" + host + ":" + web.port() + "/coordinator.html#"
                                + people.coordinatorToken()));
            } catch (IOException | RuntimeException e) {
                study.close();
                throw e;
            }
        }

        private String hostInLinks() throws IOException {
            if (address.isAnyLocalAddress()) {
                return InetAddress.getLocalHost().getHostName();
            }
            return address instanceof Inet6Address ? "[" + address.getHostAddress() + "]" : address.getHostAddress();
        }

        private Javalin listen(Javalin web) {
            try {
                return web.start(address.getHostAddress(), port);
            } catch (JavalinException e) {
                throw new UnsupportedInputException(
                        address.getHostAddress() + " port " + port,
                        "is in use, or not this machine's to listen on",
                        "Choose another with --port or --host",
                        e);
            }
        }
    }
}

package org.octgrader.cohort.privacy;

import java.io.Serializable;
import java.text.Normalizer;
import java.util.Optional;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.octgrader.labels.PatientIds;

/** Turns ids and paths into pseudonyms that cannot be undone, or confirmed, without the key. Immutable. */
public final class Pseudonyms implements Serializable {
    private static final long serialVersionUID = 1L;
    // 80 bits: among a hundred million names, two collide about once in 200 million archives.
    private static final int DIGITS = 20;
    private final byte[] key;

    Pseudonyms(byte[] key) {
        this.key = key.clone();
    }

    /** Returns the pseudonym of a path within the archive. */
    public Alias file(String name) {
        return new Alias("F-" + digest("file", name), name);
    }

    /** Returns the pseudonym of a patient, or nothing where the id only stands in for one, as "anonymous" does. */
    public Optional<Alias> patient(String id) {
        String plain = Normalizer.normalize(id.strip(), Normalizer.Form.NFC);
        return PatientIds.isPlaceholder(plain) || PatientIds.isSpreadsheetError(plain)
                ? Optional.empty()
                : Optional.of(new Alias("P-" + digest("patient", plain), plain));
    }

    /** Returns whether a pseudonym is that of its value. */
    boolean gave(Alias alias) {
        return alias.equals(file(alias.value())) || patient(alias.value()).equals(Optional.of(alias));
    }

    /** Returns a keyed digest of any text; those of different kinds are unrelated. */
    public String digest(String kind, String text) {
        return new HmacUtils(HmacAlgorithms.HMAC_SHA_256, key)
                .hmacHex(kind + "\0" + text)
                .substring(0, DIGITS);
    }
}

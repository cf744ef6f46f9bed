package org.octgrader.annotate.study;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What the answers for one B-scan or volume amount to. Immutable.
 *
 * @param values by label, 1 or 0. There are none where it cannot be graded, and none for a label that is disputed
 */
record Verdict(Basis basis, boolean gradable, Map<String, Double> values) {
    /** How the verdict came about, with the word for it in the tables. */
    enum Basis {
        SINGLE("single-graded"),
        UNANIMOUS("unanimous"),
        MAJORITY("majority-voted"),
        ADJUDICATED("adjudicated"),
        /** The vote is tied on some label, or no label wins it. */
        UNSETTLED("disputed");

        final String word;

        Basis(String word) {
            this.word = word;
        }
    }

    static Verdict of(Basis basis, Answer answer, Protocol protocol) {
        Map<String, Double> values = new HashMap<>();
        if (answer.gradable()) {
            protocol.columns()
                    .forEach(label -> values.put(label, answer.labels().contains(label) ? 1.0 : 0.0));
        }
        return new Verdict(basis, answer.gradable(), values);
    }

    /** Votes first on whether the image can be graded, and then on each label among those who could grade it. */
    static Verdict vote(List<Answer> answers, Protocol protocol) {
        if (answers.stream().map(Answer::labels).distinct().count() == 1) {
            return of(answers.size() == 1 ? Basis.SINGLE : Basis.UNANIMOUS, answers.get(0), protocol);
        }
        List<Answer> voters = answers.stream().filter(Answer::gradable).toList();
        if (2 * voters.size() < answers.size()) {
            return new Verdict(Basis.MAJORITY, false, Map.of());
        }
        if (2 * voters.size() == answers.size()) {
            return new Verdict(Basis.UNSETTLED, true, Map.of());
        }
        Map<String, Double> shares = new HashMap<>();
        for (String label : protocol.columns()) {
            long marked = voters.stream()
                    .filter(answer -> answer.labels().contains(label))
                    .count();
            shares.put(label, (double) marked / voters.size());
        }
        if (shares.containsValue(0.5) || shares.values().stream().noneMatch(share -> share > 0.5)) {
            shares.values().removeIf(share -> share != 0 && share != 1);
            return new Verdict(Basis.UNSETTLED, true, shares);
        }
        shares.replaceAll((label, share) -> Math.rint(share));
        return new Verdict(Basis.MAJORITY, true, shares);
    }

    boolean isSettled() {
        return basis != Basis.UNSETTLED;
    }

    boolean isPresent(String label) {
        return values.getOrDefault(label, 0.0) == 1;
    }
}

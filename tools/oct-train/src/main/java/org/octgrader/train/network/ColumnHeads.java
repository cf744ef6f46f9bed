package org.octgrader.train.network;

import java.util.List;
import org.octgrader.grading.Biomarker;

/**
 * What turns a network's feature maps into a logit for each label and column. Each column's rows are pooled by their
 * maximum and their mean, and each member runs a few convolutions along the columns. A B-scan's logit is the mean of its
 * two highest columns, so a lesion is only ever called together with a place.
 *
 * @param labels the name of each label
 * @param members how many heads share the feature maps
 * @param dropout the share of pooled features that each member drops in training
 */
public record ColumnHeads(List<String> labels, int members, double dropout) {
    /** How many columns make a B-scan's logit. */
    public static final int HIGHEST_COLUMNS = 2;

    /** How many columns a member's last layer sees. */
    public static final int KERNEL = 3;

    /** The one layer that says in which rows of a column each label lies. */
    public static final String ROWS = "head.rows";

    private static final int WIDTH = 64;

    /** Returns a member's layers, apart from its last. */
    public Network hidden(int member, Network backbone) {
        String name = "head." + member + ".";
        return new Network(
                1,
                List.of(List.of(
                        new Block.Plain(new Convolution(
                                name + "conv1", name + "bn1", 2 * backbone.outputChannels(), WIDTH, 1, 1, 1, true)),
                        new Block.Plain(
                                new Convolution(name + "conv2", name + "bn2", WIDTH, WIDTH, KERNEL, 1, 1, true)))));
    }

    /** Returns the name of a member's last layer. */
    public String last(int member) {
        return "head." + member + ".columns";
    }

    /** Returns 1 for each label, but -1 for HEALTHY, which needs every column and so rests on the lowest. */
    public float[] signs() {
        float[] signs = new float[labels.size()];
        for (int label = 0; label < signs.length; label++) {
            signs[label] = labels.get(label).equals(Biomarker.HEALTHY.name()) ? -1 : 1;
        }
        return signs;
    }
}

package org.octgrader.train.torch;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.bytedeco.pytorch.ScalarTypeOptional;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorVector;
import org.bytedeco.pytorch.global.torch;
import org.octgrader.train.network.ColumnHeads;
import org.octgrader.train.network.Network;

/** A network with {@link ColumnHeads}, with weights. Results belong to the caller's {@code PointerScope}. Not thread-safe. */
public record ColumnModel(Network network, ColumnHeads heads, Parameters parameters) implements AutoCloseable {
    /** Returns a model with seeded random weights, which the caller closes. */
    public static ColumnModel create(Network network, ColumnHeads heads, long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        Parameters parameters = new Parameters();
        int labels = heads.labels().size();
        parameters.addNetwork(network, random);
        parameters.addLinear(ColumnHeads.ROWS, 0.01, random, labels, network.outputChannels(), 1, 1);
        for (int member = 0; member < heads.members(); member++) {
            Network hidden = heads.hidden(member, network);
            parameters.addNetwork(hidden, random);
            parameters.addLinear(heads.last(member), 0.03, random, labels, hidden.outputChannels(), ColumnHeads.KERNEL);
        }
        ColumnModel model = new ColumnModel(network, heads, parameters);
        model.startWithoutLesions();
        return model;
    }

    /** Returns the layers that the members share. */
    public WeightedNetwork body() {
        return new WeightedNetwork(network, parameters);
    }

    /** Returns a member's layers, apart from its last. */
    public WeightedNetwork hidden(int member) {
        return new WeightedNetwork(heads.hidden(member, network), parameters);
    }

    /** Returns every member's logits, as [member, batch, label, column]. */
    public Tensor columns(Tensor featureMaps, boolean training) {
        long[] rows = {2};
        Tensor pooled = torch.cat(
                new TensorVector(
                        featureMaps.amax(rows, false), featureMaps.mean(rows, false, new ScalarTypeOptional())),
                1);
        Tensor[] members = new Tensor[heads.members()];
        for (int member = 0; member < members.length; member++) {
            Tensor hidden = hidden(member).apply(torch.dropout(pooled, heads.dropout(), training), training);
            members[member] = parameters.convolve(hidden.to(torch.ScalarType.Float), heads.last(member));
        }
        return torch.stack(new TensorVector(members));
    }

    /** Returns the B-scans' logits from those of their columns, which are the last axis. */
    public Tensor logits(Tensor columns) {
        Tensor signs = Tensor.create(heads.signs());
        long highest = Math.min(ColumnHeads.HIGHEST_COLUMNS, columns.size(-1));
        return columns.mul(signs.unsqueeze(1))
                .topk(highest)
                .get0()
                .mean(new long[] {-1}, false, new ScalarTypeOptional())
                .mul(signs);
    }

    /** Returns each cell's own evidence for each label, as [batch, label, row, column]. */
    public Tensor cells(Tensor featureMaps) {
        return parameters.convolve(featureMaps, ColumnHeads.ROWS).to(torch.ScalarType.Float);
    }

    @Override
    public void close() {
        parameters.close();
    }

    /** Most columns show nothing, and the first steps should not be spent learning that. */
    private void startWithoutLesions() {
        float[] logOdds = heads.signs();
        for (int label = 0; label < logOdds.length; label++) {
            logOdds[label] *= logOdds[label] > 0 ? -3 : 0.5f;
        }
        parameters.set(ColumnHeads.ROWS + ".bias", logOdds);
        for (int member = 0; member < heads.members(); member++) {
            parameters.set(heads.last(member) + ".bias", logOdds);
        }
    }
}

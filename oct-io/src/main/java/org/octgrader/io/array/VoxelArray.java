package org.octgrader.io.array;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.octgrader.io.spi.ScanSource;

/**
 * A block of voxels in a file, or in what the file inflates to.
 *
 * @param axes three, in the order that is usual for a scan: A-scans, depth, B-scans
 */
record VoxelArray(ScanSource content, long offset, VoxelType type, ByteOrder order, List<Axis> axes) {
    VoxelArray {
        if (!content.contains(offset, Axis.voxels(axes) * type.bytes)) {
            throw content.malformed("is cut short: it holds fewer voxels than its header states");
        }
    }

    /** Returns a run of voxels. */
    ByteBuffer read(long first, long count) {
        return ByteBuffer.wrap(content.read(offset + first * type.bytes, count * type.bytes))
                .order(order);
    }
}

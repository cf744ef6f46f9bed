package org.octgrader.io.array;

import java.nio.ByteBuffer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.octgrader.io.spi.ScanSource;

/** The kinds of number that an array file holds, with what each format calls them. */
enum VoxelType {
    U8(1, 2, "u1", "MET_UCHAR"),
    I8(1, 256, "i1", "MET_CHAR"),
    U16(2, 512, "u2", "MET_USHORT"),
    I16(2, 4, "i2", "MET_SHORT"),
    U32(4, 768, "u4", "MET_UINT"),
    I32(4, 8, "i4", "MET_INT"),
    I64(8, 1024, "i8", "MET_LONG_LONG"),
    F32(4, 16, "f4", "MET_FLOAT"),
    F64(8, 64, "f8", "MET_DOUBLE");

    final int bytes;
    final int niftiCode;
    final String numpyName;
    final String metaImageName;

    VoxelType(int bytes, int niftiCode, String numpyName, String metaImageName) {
        this.bytes = bytes;
        this.niftiCode = niftiCode;
        this.numpyName = numpyName;
        this.metaImageName = metaImageName;
    }

    static VoxelType find(ScanSource source, Predicate<VoxelType> stated) {
        return Stream.of(values())
                .filter(stated)
                .findFirst()
                .orElseThrow(() -> source.unsupported(
                        "holds values that are not plain grey numbers", "Save it as uint8, uint16 or float32"));
    }

    /** Returns the value at a byte offset. */
    float get(ByteBuffer values, int offset) {
        return switch (this) {
            case U8 -> values.get(offset) & 0xFF;
            case I8 -> values.get(offset);
            case U16 -> values.getShort(offset) & 0xFFFF;
            case I16 -> values.getShort(offset);
            case U32 -> (float) Integer.toUnsignedLong(values.getInt(offset));
            case I32 -> (float) values.getInt(offset);
            case I64 -> (float) values.getLong(offset);
            case F32 -> values.getFloat(offset);
            case F64 -> (float) values.getDouble(offset);
        };
    }
}

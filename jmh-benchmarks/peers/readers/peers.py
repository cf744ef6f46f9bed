"""How each Python reader is asked for the pixels of the files that FullSizeFiles writes."""

import logging
import warnings

import eyepy
import numpy as np
import pydicom
from oct_converter.readers import BOCT, E2E, FDA, FDS, IMG

logging.disable(logging.CRITICAL)
warnings.simplefilter("ignore")

CIRRUS = "P_17_Macular Cube 512x128_3-14-2021_9-26-53_OS_sn42_cube_z.img"


def dicom(plugin):
    return lambda path: pydicom.pixels.pixel_array(path, decoding_plugin=plugin)


SPECTRALIS_E2E = {
    "OCT-Converter": lambda path: E2E(path).read_oct_volume()[0].volume,
    "eyepy": lambda path: eyepy.import_heyex_e2e(path).data,
}

# OCT-Converter reads DICOM by calling pydicom, and eyepy reads .fda by calling OCT-Converter.
READERS = {
    "volume.vol": {"eyepy": lambda path: eyepy.import_heyex_vol(path).data},
    "volume.e2e": SPECTRALIS_E2E,
    "volume.fda": {"OCT-Converter": lambda path: FDA(path).read_oct_volume().volume},
    "volume.fds": {"OCT-Converter": lambda path: FDS(path).read_oct_volume().volume},
    "volume.OCT": {"OCT-Converter": lambda path: BOCT(path).read_oct_volume()[0].volume},
    "native.dcm": {"pydicom": dicom("")},
    "jpeg.dcm": {"pydicom, Pillow": dicom("pillow")},
    "jpeg2000.dcm": {"pydicom, Pillow": dicom("pillow"), "pydicom, pylibjpeg": dicom("pylibjpeg")},
    "volume.mat": {"eyepy": lambda path: eyepy.import_duke_mat(path).data},
    CIRRUS: {"OCT-Converter": lambda path: IMG(path).read_oct_volume().volume},
}


# A fixed window, which spares the peer the fit.
GREY = np.clip((np.arange(65536) - 14_000) / 100, 0, 255).astype(np.uint8)


def bioptigen_for_display(path):
    return [np.ascontiguousarray(GREY.take(frame).T) for frame in BOCT(path).read_oct_volume()[0].volume]


def cirrus_for_display(path):
    # Transposed, each frame of the peer lies as it does in the file.
    return [np.ascontiguousarray(frame.T).reshape(-1)[::-1].copy() for frame in IMG(path).read_oct_volume().volume]


def topcon_for_display(path):
    return [GREY.take(frame) for frame in FDS(path).read_oct_volume().volume]


# These readers stop at the stored values. Here NumPy does the rest of what OctGrader does.
FOR_DISPLAY = {"volume.OCT": bioptigen_for_display, "volume.fds": topcon_for_display, CIRRUS: cirrus_for_display}

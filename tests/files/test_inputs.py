import numpy as np
import pytest
from PIL import ExifTags, Image

from bauform import BauformError, Color
from bauform.files.bitmaps import read_picture
from bauform.files.palettes import read_palette
from support.drawing import art, error


def read(path):
    return Image.fromarray(read_picture(path, path.name).pixels)


@pytest.mark.parametrize(
    ("name", "mode", "options"),
    [
        ("a.png", "P", {}),
        ("a.jpg", "RGB", {"progressive": True, "quality": 95}),
        ("a.jpg", "CMYK", {"quality": 95}),
        ("a.webp", "RGBA", {"lossless": True}),
        ("a.gif", "RGB", {}),
        ("a.tif", "RGBA", {"compression": "tiff_lzw"}),
        ("a.bmp", "RGB", {}),
        ("really a png.JPG", "RGB", {"format": "PNG"}),
    ],
)
def test_bitmaps_as_people_save_them(tmp_path, name, mode, options):
    boat = art("boat")
    (boat.quantize() if mode == "P" else boat.convert(mode)).save(tmp_path / name, **options)
    assert error(boat, read(tmp_path / name)) < 5e-4


def test_sixteen_bits_are_scaled(tmp_path):
    gray = art("boat").convert("L")
    Image.fromarray(np.asarray(gray).astype(np.uint16) * 257).save(tmp_path / "deep.png")
    assert error(gray, read(tmp_path / "deep.png")) == 0


@pytest.mark.parametrize("name", ["turned.jpg", "turned.tif", "turned.png"])
def test_exif_orientation_is_applied(tmp_path, name):
    upright, exif = art("boat").convert("RGB").crop((0, 0, 256, 200)), Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    upright.transpose(Image.Transpose.ROTATE_90).save(tmp_path / name, exif=exif)
    picture = read_picture(tmp_path / name, name)
    assert (picture.width, picture.height) == (256, 200)
    assert error(upright, read(tmp_path / name)) < 1e-3


def test_a_large_picture_is_held_small_and_a_huge_one_refused(tmp_path):
    Image.new("RGB", (2250, 3000), "red").save(tmp_path / "large.jpg")
    picture = read_picture(tmp_path / "large.jpg", "large")
    assert (picture.width, picture.height) == (2250, 3000)
    assert max(picture.pixels.shape) <= 1024
    Image.new("1", (13000, 13000)).save(tmp_path / "huge.png")
    with pytest.raises(BauformError, match="megapixels"):
        read_picture(tmp_path / "huge.png", "huge")


@pytest.mark.parametrize("text", ["#f00,#0000ff", "red blue", "ff0000; rgb(0, 0, 255)"])
def test_a_palette_as_a_list(text):
    assert read_palette(text) == (Color(1, 0, 0), Color(0, 0, 1))


def test_a_palette_file_saved_on_windows(tmp_path):
    path = tmp_path / "mine.GPL"
    path.write_bytes("\ufeffGIMP Palette\r\nName: Grün\r\n # note\r\n255   0   0\tRot\r\n\r\n  0 0 255\r\n".encode())
    assert read_palette(str(path)) == (Color(1, 0, 0), Color(0, 0, 1))
    path.write_text("GIMP Palette\n1 2 300\n")
    with pytest.raises(BauformError, match="line 2"):
        read_palette(str(path))

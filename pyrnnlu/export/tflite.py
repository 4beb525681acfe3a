"""The target `tflite`: a model's networks as TensorFlow Lite files, with the tables that feed them."""

from pathlib import Path

from pyrnnlu.export.folder import update
from pyrnnlu.export.tflite_networks import networks
from pyrnnlu.export.tflite_tables import Tables
from pyrnnlu.model import Model

README = Path(__file__).with_name("templates") / "README.tflite.txt"


def write(model: Model, folder: Path) -> list[Path]:
    """For a model that is whole. Returns the copies kept of exported files that had been edited."""
    files = {f"{name}.tflite": content for name, content in networks(model).items()}
    return update(folder, files | Tables.of(model).files() | {"README.md": README.read_bytes()}, programs=[])

"""The commonest words' products with the cell's weights, which the core then need not compute."""

from dataclasses import replace

import numpy as np

from pyrnnlu._core import lib
from pyrnnlu.model import Model
from pyrnnlu.train import pack
from pyrnnlu.train.pack import Network, Parts
from pyrnnlu.train.recipe import Recipe
from pyrnnlu.train.rows import Row, Texts, pointer
from pyrnnlu.train.writer import SectionWriter

SAMPLE = 3000  # sentences in which a common word is sure to be


def table_bytes(recipe: Recipe) -> int:
    return recipe.common_words * (4 + 2 * recipe.window * recipe.gates * recipe.forward_width)


def with_common_words(parts: Parts, rows: list[Row], most: int) -> Parts:
    """`parts` has packs, if only blank ones. The lexicon's rows go by use, so the common words are the first."""
    own_rows = parts.lexicon.rows[parts.lexicon.rows > 0]
    if not (count := min(most, len(own_rows))):
        return parts
    fields = parts.network.fields | {"first_common_row": int(own_rows.min())}
    model = Model(pack.write_model(replace(parts, network=replace(parts.network, fields=fields))))
    signatures, products = np.zeros(count, np.uint32), np.zeros(count * fields["input"]["outputs"], np.int16)
    texts = Texts(rows[:: 1 + len(rows) // SAMPLE], parts.reader.schema.names.labels)
    tables = pointer("uint32_t", signatures), pointer("int16_t", products)
    lib.py_common_words(model.new_stream(), texts.core, count, *tables)
    writer = SectionWriter("rnnlu_shared", parts.network.content)
    fields |= {"common_signatures": writer.array(signatures), "common_products": writer.array(products, 64)}
    return replace(parts, network=Network(bytes(writer.content), fields))

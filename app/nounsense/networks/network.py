"""What the two stored networks have in common: a folder, an ONNX session and word pieces."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, ClassVar, Self
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from nounsense.artifacts.folder import Folder, builtin, unpack_strings
from nounsense.lexicon.backoff import numbered
from nounsense.numerics import Dense
from nounsense.numerics.keys import among

GRAPH = "network.onnx"
UNKNOWN_PIECE = "[UNK]"
Splitter = Callable[[str], list[int]]
_LONGEST_WORD = 60
# Networks in use, by digest. The built-in ones are also here by kind.
_loaded: "WeakValueDictionary[str, Any]" = WeakValueDictionary()


def piece_splitter(pieces: Sequence[str]) -> Splitter:
    """Make a function from a word to the numbers of its WordPiece pieces."""
    from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

    tokenizer = Tokenizer(models.WordPiece(numbered(pieces), unk_token=UNKNOWN_PIECE))
    tokenizer.normalizer = normalizers.BertNormalizer(lowercase=True)
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()

    @lru_cache(maxsize=1 << 14)
    def split(word: str) -> list[int]:
        ids: list[int] = tokenizer.encode(word.encode(errors="replace").decode()).ids
        return ids

    return lambda word: split(word[:_LONGEST_WORD])


def open_session(folder: Folder, has_few_shapes: bool = False) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = has_few_shapes  # it keeps a plan for each shape of input
    return onnxruntime.InferenceSession(folder.path / GRAPH, options, ["CPUExecutionProvider"])


class Network:
    """Every step of a graph works on one row alone, in integers where it matters, so a row's result
    doesn't depend on its batch."""

    kind: ClassVar[str]
    has_few_shapes: ClassVar[bool] = False

    def __init__(self, folder: Folder) -> None:
        self._session = open_session(folder, self.has_few_shapes)
        self._arrays = folder.arrays()
        self.digest = folder.digest
        self.meta = folder.meta

    @classmethod
    def load(cls, path: Path | None = None) -> Self:
        """Open a folder, or the built-in one. Identical folders share one network in memory."""
        network: Self | None = None if path else _loaded.get(cls.kind)
        if network is None:
            folder = Folder.open(path or builtin(cls.kind), cls.kind)
            shared: Self = _loaded.get(folder.digest) or cls(folder)
            network = _loaded[folder.digest] = shared
            if not path:
                _loaded[cls.kind] = network
        return network

    def has_learned(self, pairs: Sequence[tuple[str, str]]) -> NDArray[np.bool_]:
        """Mark the compounds with a label or a labelled sentence that the teacher learned from."""
        return among(pairs, self._arrays["learned"])

    @cached_property
    def _split(self) -> Splitter:
        return piece_splitter(unpack_strings(self._arrays["pieces"]))

    def _run(self, **inputs: NDArray[Any]) -> Dense:
        features: Dense = self._session.run(None, inputs)[0]
        return features

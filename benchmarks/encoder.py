"""Sentence embeddings, in an environment of their own: `encoder.py SENTENCES RESULT`.

Each line of the first file becomes a row of length 1 in the second, by all-MiniLM-L6-v2.
"""

# pyright: reportMissingImports=false

import sys
from pathlib import Path

import numpy as np

PACKAGES = ("onnxruntime", "tokenizers<1", "huggingface_hub", "numpy")

_MODEL = "Xenova/all-MiniLM-L6-v2"
_WIDTH = 384
_SENTENCES_AT_ONCE = 64


def encode(sentences: list[str]) -> np.ndarray:
    from huggingface_hub import hf_hub_download
    from onnxruntime import InferenceSession, SessionOptions
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(hf_hub_download(_MODEL, "tokenizer.json"))
    tokenizer.no_padding()
    options = SessionOptions()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    model = InferenceSession(hf_hub_download(_MODEL, "onnx/model.onnx"), options)
    tokens = [encoding.ids for encoding in tokenizer.encode_batch(sentences)]
    lengths = np.array([len(ids) for ids in tokens])
    rows = np.empty((len(sentences), _WIDTH), np.float32)
    # Sentences of one length need no padding.
    for length in np.unique(lengths):
        alike = np.flatnonzero(lengths == length)
        for batch in np.array_split(alike, 1 + len(alike) // _SENTENCES_AT_ONCE):
            ids = np.array([tokens[i] for i in batch])
            feed = {"input_ids": ids, "attention_mask": 0 * ids + 1, "token_type_ids": 0 * ids}
            rows[batch] = model.run(None, feed)[0].mean(axis=1)
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


if __name__ == "__main__":
    np.save(sys.argv[2], encode(Path(sys.argv[1]).read_text("utf-8").splitlines()))

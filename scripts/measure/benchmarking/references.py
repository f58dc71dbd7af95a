"""The two servers that nounsense is compared with: `peer` and `empty`.

The peer is the usual way to do this job: MiniLM's sentence vector and logistic regression.
"""

import argparse
import csv
from pathlib import Path
from typing import Any

import numpy as np
import uvicorn
from fastapi import FastAPI
from numpy.typing import NDArray
from pydantic import BaseModel

PEER_MODEL = "Xenova/all-MiniLM-L6-v2"
_ROWS_AT_ONCE = 64


class Item(BaseModel):
    compound: str


class Items(BaseModel):
    items: list[Item]


class Answer(BaseModel):
    relation: str
    scores: dict[str, float]


class Answers(BaseModel):
    results: list[Answer]


class Peer:
    def __init__(self, labelled: Path, threads: int) -> None:
        import onnxruntime
        from huggingface_hub import hf_hub_download
        from sklearn.linear_model import LogisticRegression
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(hf_hub_download(PEER_MODEL, "tokenizer.json"))
        self._tokenizer.enable_padding()
        network = hf_hub_download(PEER_MODEL, "onnx/model_quantized.onnx")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        self._session = onnxruntime.InferenceSession(network, options)
        with labelled.open(encoding="utf-8", newline="") as file:
            rows = [row for row in csv.DictReader(file, delimiter="\t") if row["relation"]][:1_000]
        features = self._embed([f"{row['modifier']} {row['head']}" for row in rows])
        self._regression = LogisticRegression().fit(features, [row["relation"] for row in rows])

    def classify(self, compounds: list[str]) -> list[Answer]:
        labels = self._regression.classes_.tolist()
        return [
            Answer(
                relation=labels[row.argmax()], scores=dict(zip(labels, row.tolist(), strict=True))
            )
            for row in self._regression.predict_proba(self._embed(compounds))
        ]

    def _embed(self, texts: list[str]) -> NDArray[Any]:
        vectors = []
        for start in range(0, len(texts), _ROWS_AT_ONCE):
            encoded = self._tokenizer.encode_batch(texts[start : start + _ROWS_AT_ONCE])
            ids = np.array([each.ids for each in encoded])
            mask = np.array([each.attention_mask for each in encoded])
            feed = {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids}
            states = self._session.run(None, feed)[0]
            vectors.append((states * mask[..., None]).sum(1) / mask.sum(1, keepdims=True))
        return np.concatenate(vectors)


def build(labelled: Path | None, threads: int) -> FastAPI:
    app = FastAPI()

    @app.post("/empty")
    async def empty() -> dict[str, str]:
        return {}

    app.get("/health/ready")(empty)
    if labelled is None:
        return app
    peer = Peer(labelled, threads)

    @app.post("/classify")
    async def classify(item: Item) -> Answer:
        return peer.classify([item.compound])[0]

    @app.post("/classify/batch")
    async def classify_batch(batch: Items) -> Answers:
        return Answers(results=peer.classify([item.compound for item in batch.items]))

    return app


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, metavar="LABELLED_FILE")
    parser.add_argument("--threads", type=int, default=0, help="0 is every core")
    parser.add_argument("--port", type=int, required=True)
    options = parser.parse_args()
    uvicorn.run(build(options.peer, options.threads), port=options.port, log_level="warning")

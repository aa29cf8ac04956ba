"""Runs a job's Polars query on the task that polars.ts describes."""

import json
import runpy
import sys
from pathlib import Path
from typing import NotRequired, TypedDict

import polars as pl

TYPES: dict[str, type[pl.DataType]] = {
    "int": pl.Int32,
    "long": pl.Int64,
    "double": pl.Float64,
    "text": pl.String,
    "date": pl.Date,
    "time": pl.Datetime,
    "map": pl.String,
    "maps": pl.String,
}


class Table(TypedDict):
    columns: dict[str, str]
    delimiter: NotRequired[str]


def scan(file: str, table: Table) -> pl.LazyFrame:
    schema = {name: TYPES[kind] for name, kind in table["columns"].items()}
    return pl.scan_csv(file, separator=table.get("delimiter", "\t"), has_header=False, quote_char=None, schema=schema)


def sink(frame: pl.LazyFrame, folder: str, *, is_sorted: bool) -> pl.LazyFrame:
    return frame.sink_csv(
        Path(folder, "part"),
        separator="\t",
        include_header=False,
        quote_style="never",
        maintain_order=is_sorted,
        mkdir=True,
        lazy=True,
    )


def main() -> None:
    task = json.loads(Path(sys.argv[1]).read_text())
    tables = {source["name"]: scan(source["file"], source["table"]) for source in task["inputs"]}
    result = runpy.run_path(task["job"])["query"](**tables)
    frames = result if isinstance(result, list) else [result]
    sinks = [sink(frame, out, is_sorted=task["sorted"]) for frame, out in zip(frames, task["outputs"], strict=True)]
    pl.collect_all(sinks, engine="streaming")


if __name__ == "__main__":
    main()

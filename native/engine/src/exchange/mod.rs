//! Notes as one JSONL file, and the data of the earlier ShadowGraph.

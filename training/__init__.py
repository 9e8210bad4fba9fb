"""Corpora, training and benchmarks."""

"""Measuring the models on apps and template families that it was not trained on."""

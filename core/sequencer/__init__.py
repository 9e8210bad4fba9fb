"""The model that puts a heap of units in reading order, by their words as well as their shapes."""

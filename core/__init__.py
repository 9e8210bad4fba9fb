"""Layout types, the models and the pipeline. Knows no editor."""

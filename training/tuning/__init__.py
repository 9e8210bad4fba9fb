"""Fine-tuning on a team's own frames."""

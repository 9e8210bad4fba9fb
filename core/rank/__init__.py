"""Ranking: judging finished arrangements, and choosing ones that differ."""

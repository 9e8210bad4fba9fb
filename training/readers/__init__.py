"""One reader for each public data set; each yields corpus records."""

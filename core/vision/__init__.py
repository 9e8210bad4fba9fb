"""What layers look like: their pictures, the embeddings of those, and where text can be read on them."""

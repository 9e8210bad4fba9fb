"""CoLay: the latent diffusion model that drafts new layouts from any mix of four conditions."""

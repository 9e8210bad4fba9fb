"""Visual Layout Composer: the diffusion model that drafts arrangements."""
